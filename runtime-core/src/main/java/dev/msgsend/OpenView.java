package dev.msgsend;

import dev.msgsend.layout.FieldLayout;
import dev.msgsend.spi.FieldPlace;
import dev.msgsend.spi.InlineObject;
import dev.msgsend.spi.Instantiation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes fields and construction to the body compiler, from what the caches hold. It runs no
 * code of the language's, and gives null for all but the plain cases, which stay call sites.
 */
final class OpenView {
  private OpenView() {}

  static @Nullable FieldPlace place(Message access, InlineObject object) {
    FieldLayout layout = (FieldLayout) object.layout;
    DynClass isa = object.isa();
    int slot = layout.slotOf(access.selector().name());
    if (slot < 0
        || !InlineObject.classFor(slot + 1).isInstance(object)
        || isa.runtime() != access.selector().runtime()) {
      return null;
    }
    int witness = layout.witnessFor(slot);
    if (!(access instanceof FieldWrite write) || !write.needsAnswer(object)) {
      return new FieldPlace(layout, slot, witness, null, null);
    }
    // The probe comes first, as it takes no lock.
    MethodCache.Entry entry =
        MethodCache.probe(isa, access.key) == write.storing ? isa.cache.entry(access) : null;
    return entry != null && entry.target == write.storing
        ? new FieldPlace(layout, slot, witness, isa, entry.assumption)
        : null;
  }

  static boolean runsAnswer(Message access, @Nullable Object receiver) {
    if (!access.needsAnswer(receiver)) {
      return false;
    } else if (access instanceof FieldWrite write) {
      Target known = MethodCache.probe(write.isaOf(receiver), write.key);
      return known != null && known != write.storing;
    }
    return true;
  }

  /**
   * Whether an answer that has just been found serves every instance of the class. For a read that
   * means that none has the field; then it was so when the answer was cached, which rests on it.
   */
  static boolean isByClass(Message message, DynClass isa) {
    return message.key.kind != Message.Kind.GET_FIELD
        || isa.javaKind != null
        || FieldNames.whileNoneHas(isa, message.selector().name()) != null;
  }

  /** What {@code construction} does to the class, or for null what an allocator does. */
  static @Nullable Instantiation instantiation(
      @Nullable Construction construction, DynClass dynClass) {
    Construction.Plan plan = construction == null
        ? new Construction.Plan(null, List.of())
        : construction.plan(dynClass, /* mayLink= */ false);
    if (plan == null || dynClass.bornAs != dynClass.jvmClass()) {
      return null;
    }
    List<Assumption> parts = new ArrayList<>(plan.assumptions());
    Class<?> jvmClass = dynClass.jvmClass();
    FieldLayout layout = null;
    int slots = 0;
    if (jvmClass == DynObject.class) {
      FieldProfile profile = FieldProfile.ofInstances(dynClass);
      parts.add(profile.whileUnchanged());
      slots = profile.settledSlots();
      if (slots < 0) {
        return null;
      }
      // An object with no slots has no public constructor, and the smallest ones cost little more.
      jvmClass = InlineObject.classFor(slots);
      layout = profile.predicted();
    }
    MethodCache.Entry initializer = plan.initializer();
    return new Instantiation(
        jvmClass,
        layout,
        slots,
        construction == null || initializer == null ? null : construction.initialize,
        initializer == null ? null : new CachedAnswer(initializer),
        Assumption.allOf(dynClass.runtime().lock, parts));
  }
}
