package dev.msgsend.codegen.record;

import static java.util.Objects.requireNonNull;

import dev.msgsend.MethodContext;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.codegen.ir.Site;
import dev.msgsend.internal.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Records the operations that the runtime links: sends, calls, and accesses by name. An instance is
 * one message while it is being put together.
 */
public final class Sites {
  private final Recorder recorder;
  private final Draft draft;
  private boolean sent;
  private boolean variadic;

  /** The context of a super send, if it is not the running method's. */
  private @Nullable Local context;

  /** Begins a message, which must be {@linkplain #send sent} before its scope ends. */
  public Sites(Recorder recorder, Draft draft) {
    this.recorder = recorder;
    this.draft = draft;
    recorder.unsent++;
  }

  /** Lets the message have more arguments than its selector calls for. */
  public void allowFurtherArguments() {
    variadic = true;
  }

  /** Makes a super send start after a class or a mixin among the receiver's ancestors. */
  public void startAfter(Local owner, Local receiver, Local selector) {
    String name = selector.value instanceof Selector known ? known.name() : "super";
    context = recorder.add(
        new Site(Site.Kind.ANCESTOR, name, null),
        MethodContext.class,
        List.of(new Operand(owner, Object.class), new Operand(receiver, Object.class)));
  }

  /** The selector of a message whose last arguments have these names, and perhaps a block. */
  public Local shape(Local selector, Set<String> names, boolean block) {
    if (names.isEmpty() && !block) {
      return selector;
    }
    if (!(selector.value instanceof Selector known)) {
      throw recorder.error(
          "named arguments and a block need a constant selector; give a computed one its shape with Selector.withNames");
    }
    try {
      Selector shaped = known.withNames(names.toArray(new String[0]));
      return Local.constant(Selector.class, block ? shaped.withBlock() : shaped);
    } catch (IllegalArgumentException e) {
      throw recorder.error(String.valueOf(e.getMessage()));
    }
  }

  /**
   * Sends the message, with arguments or else a spread array.
   *
   * @param kind {@code SEND}, {@code SEND_FROM} or {@code SUPER_SEND}
   */
  public Local send(
      Site.Kind kind,
      Local selector,
      Local receiver,
      List<Local> arguments,
      @Nullable Local spread,
      @Nullable Object tag,
      Class<?> result) {
    if (!sent) {
      sent = true;
      recorder.unsent--;
    }
    checkCount(recorder, arguments.size());
    if (selector.value instanceof Selector known && known.runtime() != recorder.runtime) {
      throw recorder.error("the selector '" + known + "' belongs to another runtime");
    }
    if (spread != null && !arguments.isEmpty()) {
      throw recorder.error(
          "a message takes arguments or a spread array, not both; put them all in the array");
    }
    List<Operand> operands = new ArrayList<>();
    if (kind.takesContext()) {
      operands.add(new Operand(
          context != null ? context : recorder.receiver(draft, "this send").context,
          MethodContext.class));
    }
    if (spread == null && selector.value instanceof Selector known) {
      int arity = known.arity().orElse(arguments.size());
      boolean tooMany = arguments.size() > arity && !variadic;
      // Named arguments and a block are matched when the site links.
      if ((tooMany || arguments.size() < arity) && known == known.plain()) {
        throw recorder.error("'" + known.name() + "' takes " + Recorder.count(arity, "argument")
            + " but is given " + arguments.size()
            + (tooMany ? "; if its method is variadic, say so with message(...).variadic()" : ""));
      }
      return recorder.add(
          new Site(kind, known.spelling(), tag), result, erased(operands, receiver, arguments));
    } else if (kind == Site.Kind.SEND_FROM) {
      throw recorder.error("fromCaller needs a constant selector and no spread array");
    }
    operands.add(recorder.operand(selector, Selector.class, "a computed selector"));
    operands.add(new Operand(receiver, Object.class));
    operands.add(new Operand(
        spread == null ? ArrayOps.of(recorder, Object.class, arguments) : spread, Object[].class));
    Site.Kind spreading = kind == Site.Kind.SEND ? Site.Kind.SPREAD : Site.Kind.SUPER_SPREAD;
    return recorder.add(new Site(spreading, "", tag), result, operands);
  }

  /** Sends a message that has nothing but a name and arguments. */
  public static Local plainSend(
      Recorder recorder, Draft draft, Local receiver, String selector, List<Local> arguments) {
    Local name = Local.constant(Selector.class, recorder.name("selector", selector));
    return new Sites(recorder, draft)
        .send(Site.Kind.SEND, name, receiver, arguments, null, null, Object.class);
  }

  /** Reads or, given a value, writes an ivar that is found by name at run time. */
  public static Local ivar(
      Recorder recorder, Local object, String name, Class<?> type, @Nullable Local value) {
    recorder.name("ivar", name);
    Operand receiver = new Operand(object, Object.class);
    if (value == null) {
      return recorder.add(new Site(Site.Kind.GET_IVAR, name, null), type, List.of(receiver));
    }
    Operand stored = type == Object.class
        ? Operand.erased(value)
        : recorder.operand(value, type, "ivar '" + name + "'");
    return recorder.add(
        new Site(Site.Kind.SET_IVAR, name, null), void.class, List.of(receiver, stored));
  }

  /** Reads or, given a value, writes an open field. */
  public static Local field(Recorder recorder, Local object, String name, @Nullable Local value) {
    Operand receiver = new Operand(object, Object.class);
    requireNonNull(name, "name");
    if (value == null) {
      return recorder.add(
          new Site(Site.Kind.GET_FIELD, name, null), Object.class, List.of(receiver));
    }
    // A number that is stored in a field may stay unboxed there.
    return recorder.add(
        new Site(Site.Kind.SET_FIELD, name, null),
        void.class,
        List.of(receiver, Operand.erased(value)));
  }

  /** The same for a field whose name is computed. */
  public static Local namedField(
      Recorder recorder, Local object, Local name, @Nullable Local value) {
    List<Operand> operands = new ArrayList<>(List.of(
        new Operand(object, Object.class),
        recorder.operand(name, String.class, "the name of a field")));
    if (value == null) {
      return recorder.add(new Site(Site.Kind.GET_NAMED_FIELD, "", null), Object.class, operands);
    }
    operands.add(Operand.erased(value));
    return recorder.add(new Site(Site.Kind.SET_NAMED_FIELD, "", null), void.class, operands);
  }

  /** Reads or, given a value, writes a global. */
  public static Local global(Recorder recorder, String name, @Nullable Local value) {
    checkGlobal(recorder, name);
    if (value == null) {
      return recorder.add(new Site(Site.Kind.GET_GLOBAL, name, null), Object.class, List.of());
    }
    return recorder.add(
        new Site(Site.Kind.SET_GLOBAL, name, null),
        void.class,
        List.of(new Operand(value, Object.class)));
  }

  /** Calls a closure, or whatever else the language can call. */
  public static Local call(Recorder recorder, Local callee, List<Local> arguments) {
    checkCount(recorder, arguments.size());
    List<Operand> operands = erased(new ArrayList<>(), callee, arguments);
    operands.set(0, new Operand(callee, Object.class));
    return recorder.add(new Site(Site.Kind.CALL, "", null), Object.class, operands);
  }

  private static List<Operand> erased(
      List<Operand> operands, Local receiver, List<Local> arguments) {
    operands.add(Operand.erased(receiver));
    for (Local argument : arguments) {
      operands.add(Operand.erased(argument));
    }
    return operands;
  }

  /** Refuses a name that no global can have. */
  private static void checkGlobal(Recorder recorder, String name) {
    try {
      Limits.checkName("global", requireNonNull(name, "global"));
    } catch (IllegalArgumentException e) {
      throw recorder.error(String.valueOf(e.getMessage()).replace("a global", "the global"));
    }
  }

  /** Refuses more arguments than the runtime can pass. */
  private static void checkCount(Recorder recorder, int count) {
    try {
      Signature.objects(count);
    } catch (IllegalArgumentException e) {
      throw recorder.error(String.valueOf(e.getMessage()));
    }
  }
}
