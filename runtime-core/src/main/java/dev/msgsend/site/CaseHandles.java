package dev.msgsend.site;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.msgsend.Assumption;
import dev.msgsend.DynRuntime;
import dev.msgsend.Message;
import dev.msgsend.cases.Access;
import dev.msgsend.cases.Action;
import dev.msgsend.cases.Case;
import dev.msgsend.cases.CaseBuilder;
import dev.msgsend.cases.Read;
import dev.msgsend.cases.Step;
import dev.msgsend.cases.Test;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.GuardChain;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.Types;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds one {@link Case} into method handles. Each read puts its value in front of the handles
 * that follow it, so those take the latest read first and the site's operands last.
 */
public final class CaseHandles {
  /** See {@link dev.msgsend.Binding}. */
  public record Bound(
      @Nullable MethodHandle guard,
      MethodHandle handle,
      @Nullable Assumption assumption) {}

  private final Access access;
  private final List<Step> steps;

  /** What the case does once its steps have passed. */
  private final MethodHandle action;

  private final int reads;

  CaseHandles(Access access, Case of) {
    this.access = access;
    this.steps = of.steps();
    int count = 0;
    for (Step step : steps) {
      count += step instanceof Read ? 1 : 0;
    }
    this.reads = count;
    this.action = action(of.action);
  }

  /** The case of a message for a receiver, with the first tests of that as a guard of their own. */
  public static Bound bind(Message message, @Nullable Object receiver) {
    Access access = Access.of(message);
    @Nullable Object[] operands = new Object[access.type.parameterCount()];
    Arrays.fill(operands, new CaseBuilder.Unknown(null));
    operands[0] = receiver;
    Case made = requireNonNull(new CaseBuilder(access, CaseBuilder.Reader.SITE, operands).build());
    CaseHandles handles = new CaseHandles(access, made);
    int guarded = 0;
    while (guarded < handles.steps.size()
        && handles.steps.get(guarded) instanceof Test test
        && test.operand() == 0) {
      guarded++;
    }
    MethodHandle handle = guarded == handles.steps.size()
        ? handles.action
        : handles.from(guarded, 0, message.dispatcher());
    if (!made.isLasting) {
      return new Bound(null, handle, null);
    }
    MethodHandle guard = null;
    for (Step step : handles.steps.subList(0, guarded)) {
      guard = guard == null ? test((Test) step) : GuardChain.both(guard, test((Test) step));
    }
    return new Bound(guard, handle, assumptionOf(made, access));
  }

  /** What holds while the case does; null if it does not last. */
  static @Nullable Assumption assumptionOf(Case made, Access access) {
    if (!made.isLasting) {
      return null;
    }
    return made.assumption != null ? made.assumption : access.runtime.newAssumption();
  }

  /** The whole case, which runs {@code miss} if a step fails. Both have the type of the access. */
  MethodHandle or(MethodHandle miss) {
    return from(0, 0, miss);
  }

  /** The steps from {@code first} on, after so many reads. */
  private MethodHandle from(int first, int done, MethodHandle miss) {
    if (first == steps.size()) {
      return action;
    } else if (steps.get(first) instanceof Read read) {
      return read(read, done, from(first + 1, done + 1, miss), miss);
    }
    // Tests in a row are one guard, so that the JIT meets the next case only once.
    MethodType ofTest = type(done).changeReturnType(boolean.class);
    MethodHandle guard = null;
    int next = first;
    for (; next < steps.size() && steps.get(next) instanceof Test test; next++) {
      MethodHandle one = GuardChain.on(test(test), ofTest, position(test.operand(), done));
      guard = guard == null ? one : GuardChain.both(guard, one);
    }
    return guardWithTest(requireNonNull(guard), from(next, done, miss), ignoring(done, miss));
  }

  private static MethodHandle test(Test test) {
    if (test instanceof Test.JvmClass exact && Types.isExact(exact.type())) {
      return GuardChain.instanceOf(exact.type());
    } else if (test instanceof Test.Filled filled) {
      return SlotHandles.test(filled);
    }
    // A class that is not marked yet misses, and the fallback marks it. The site need not relink.
    return definition(test, test instanceof Test.Answered ? "isMarked" : "passes");
  }

  private MethodHandle read(Read read, int done, MethodHandle rest, MethodHandle miss) {
    if (read instanceof Read.Constant constant) {
      return insertArguments(rest, 0, new Object[] {constant.constant()});
    }
    MethodHandle fetch =
        read instanceof Read.Slot slot ? SlotHandles.load(slot.place()) : definition(read, "read");
    MethodHandle next = rest;
    if (read.mayFail()) {
      next = guardWithTest(GuardChain.identical(DynRuntime.ABSENT), ignoring(done + 1, miss), rest);
    }
    MethodType ofFetch = type(done).changeReturnType(Object.class);
    return foldArguments(next, GuardChain.on(fetch, ofFetch, position(read.operand(), done)));
  }

  private MethodHandle action(Action of) {
    MethodType type = type(reads);
    if (of instanceof Action.Run run) {
      return run(run, type, reads);
    } else if (of instanceof Action.Give give) {
      return on(MethodHandles.identity(Object.class), type, reads, give.operand());
    } else if (of instanceof Action.Store store) {
      Class<?> value = type.parameterType(position(store.value(), reads));
      return on(SlotHandles.store(store, value), type, reads, store.object(), store.value());
    } else if (of instanceof Action.Add add) {
      return on(definition(add, "add"), type, reads, add.object(), add.value());
    } else if (of instanceof Action.New made) {
      return instantiate(made);
    } else if (of instanceof Action.ReadGlobal read) {
      return on(definition(read.global(), "read"), type, reads);
    } else if (of instanceof Action.WriteGlobal write) {
      return on(definition(write.global(), "set"), type, reads, write.value());
    } else if (of instanceof Action.Uncached) {
      return ignoring(reads, SendSite.general(access));
    }
    int count = type.parameterCount();
    MethodHandle boxed = definition(of, "run").asCollector(Object[].class, count);
    return on(boxed, type, reads, Access.range(0, count));
  }

  private MethodHandle run(Action.Run run, MethodType type, int done) {
    Class<?> known = run.receiverClass();
    // Knowing the receiver's class, the JIT drops the method's casts, and binds a closure's call.
    return on(
        known == null ? run.answer().handle() : run.answer().handleFor(known),
        type,
        done,
        run.operands());
  }

  /** The instance stands in front of the initializer's values, as one more read would. */
  private MethodHandle instantiate(Action.New made) {
    MethodType type = type(reads + 1);
    MethodHandle give = on(MethodHandles.identity(Object.class), type, reads + 1, made.made());
    Action.Run initializer = made.initializer();
    if (initializer != null) {
      give = foldArguments(give, run(initializer, type.changeReturnType(void.class), reads + 1));
    }
    return foldArguments(give, made.plan().maker().handle().asType(methodType(Object.class)));
  }

  /** A handle of {@code type} that gives {@code code} these values, converted as a call would. */
  private MethodHandle on(MethodHandle code, MethodType type, int done, int... operands) {
    int[] positions = new int[operands.length];
    Class<?>[] given = new Class<?>[operands.length];
    for (int i = 0; i < operands.length; i++) {
      positions[i] = position(operands[i], done);
      given[i] = type.parameterType(positions[i]);
    }
    MethodHandle converting =
        Conversions.adapt(code, methodType(type.returnType(), given), access.name());
    return GuardChain.on(converting, type, positions);
  }

  private int position(int operand, int done) {
    int count = access.type.parameterCount();
    return operand < count ? done + operand : done - 1 - (operand - count);
  }

  private MethodType type(int done) {
    return access.type.insertParameterTypes(0, Collections.nCopies(done, Object.class));
  }

  private static MethodHandle ignoring(int count, MethodHandle handle) {
    return dropArguments(handle, 0, Collections.nCopies(count, Object.class));
  }

  /** One of a record's methods. Naming its own class lets both of HotSpot's compilers inline it. */
  static MethodHandle definition(Object owner, String method) {
    return Handles.find(MethodHandles.lookup(), owner.getClass(), method).bindTo(owner);
  }
}
