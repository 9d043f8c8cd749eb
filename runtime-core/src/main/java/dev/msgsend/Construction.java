package dev.msgsend;

import dev.msgsend.spi.BuiltIn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The code of {@link LinkRequest#constructor}. Its receiver is the class to instantiate. */
final class Construction extends BuiltInCode implements BuiltIn.Instantiates {
  /** The send of the initializer, to the new instance. */
  private final Message initialize;

  Construction(Message call, Selector initializer) {
    super(call.key);
    Selector shaped = initializer.shapedLike(call.selector());
    Message plain = key.isLong()
        ? shaped.message(key.argumentCount)
        : Message.of(
            shaped,
            key.callType().changeParameterType(0, Object.class).changeReturnType(void.class));
    initialize = plain.sentLike(call);
  }

  @Override
  Object call(@Nullable Object self, @Nullable Object[] arguments) {
    if (!(self instanceof DynClass dynClass)) {
      throw new ClassCastException(
          "cannot make an instance of " + (self == null ? "nil" : self) + ": it is not a class");
    }
    DynObject made = dynClass.newInstance();
    if (dynClass.findMethod(initialize.selector()).isPresent()) {
      initialize.send(made, arguments);
    } else if (arguments.length > 0) {
      withoutInitializer().send(made, arguments);
    }
    return made;
  }

  /** Asks the policy what it makes of giving arguments to an initializer that takes none. */
  private Message withoutInitializer() {
    return initialize.as(Message.Kind.NO_INITIALIZER, initialize.tag);
  }

  @Override
  public @Nullable Plan plan(DynClass dynClass, Object site, boolean mayLink) {
    MethodCache.Entry found = Linker.entry(initialize.selector().finder(), dynClass, mayLink);
    if (found == null || found.assumption == null || key.isLong()) {
      return null;
    }
    List<Assumption> assumptions = new ArrayList<>(List.of(found.assumption));
    boolean hasMethod = ((MethodCache.Found) found.slot).method != null;
    if (!hasMethod && key.argumentCount == 0) {
      return dynClass.storage.plan(dynClass, site, null, assumptions, mayLink);
    }
    MethodCache.Entry linked =
        Linker.entry(hasMethod ? initialize : withoutInitializer(), dynClass, mayLink);
    if (linked == null || linked.assumption == null) {
      return null;
    }
    assumptions.add(linked.assumption);
    return dynClass.storage.plan(dynClass, site, linked.target(), assumptions, mayLink);
  }
}
