package dev.msgsend.codegen.ir;

import static dev.msgsend.codegen.ir.Effect.FAULTS;
import static dev.msgsend.codegen.ir.Effect.JUMPS;
import static dev.msgsend.codegen.ir.Effect.PURE;
import static dev.msgsend.codegen.ir.Effect.RUNS_CODE;
import static dev.msgsend.codegen.ir.Effect.STARTS_HANDLER;
import static dev.msgsend.codegen.ir.Effect.THROWS;
import static dev.msgsend.codegen.ir.Effect.WRITES;
import static java.util.Objects.requireNonNull;

import dev.msgsend.Home;
import dev.msgsend.codegen.support.Cell;
import dev.msgsend.codegen.support.Reserve;
import dev.msgsend.codegen.support.Unwinding;
import dev.msgsend.codegen.support.Values;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of operation, one row each: about how many bytes of bytecode it takes, the Java method
 * if it is only a call of one, and its effects. One that needs no further data is itself the
 * {@link Op}. A comment that starts with a list, such as "Array, index.", names the operands.
 */
public enum Opcode implements Op {
  /** Converts a value to the result's type, as a Java cast does. */
  MOVE(4, THROWS, FAULTS),
  /** An {@link Operator}, which has a row of its own. */
  OPERATOR(4),
  /** Whether two references are the same. */
  IDENTICAL(4, PURE),
  /** The same, where equal {@code Long}s or {@code Double}s count as one object. */
  SAME_VALUE(Values.class, "same", PURE),
  INSTANCE_OF(4, PURE),

  /** Length. */
  NEW_ARRAY(4, THROWS, FAULTS),
  /** Array. */
  LENGTH(4, THROWS, FAULTS),
  /** Array, index. */
  GET_ELEMENT(4, THROWS, FAULTS),
  /** Array, index, value. */
  SET_ELEMENT(4, THROWS, FAULTS, WRITES),

  /** Value. */
  NEW_CELL(Cell.class, "of", THROWS),
  /** Cell. */
  GET_CELL(4, THROWS),
  /** Cell, value. */
  SET_CELL(4, THROWS, WRITES),
  GET_IVAR(6, THROWS),
  SET_IVAR(6, THROWS, WRITES),
  /** The first one asks the policy for its class. */
  NEW_CLOSURE(4, PURE, THROWS),

  /** Starts a block that closures can exit. Its home is nil until it is needed. */
  OPEN_HOME(4),
  /** Home. Gives that home, made now if it was nil. */
  NEED_HOME(Unwinding.class, "need", THROWS),
  /** Home, which may be nil. */
  END_HOME(Unwinding.class, "end", THROWS, WRITES),
  /** Home. */
  IS_LIVE(Home.class, "isLive", THROWS),
  /** Overflows the stack now, unless it has room for the handler of the attempt that follows. */
  RESERVE(Reserve.class, "forHandler", THROWS),

  SITE(6, THROWS, FAULTS, RUNS_CODE),
  CALL(7, THROWS, FAULTS, RUNS_CODE),
  LINK(6, THROWS, RUNS_CODE),
  PART(4, THROWS, RUNS_CODE),
  ASM(50, THROWS, FAULTS, RUNS_CODE),
  /** Value. Suspends a generator, until the generator pass puts a return in its place. */
  YIELD(4, THROWS, RUNS_CODE),
  /** Variables. Does nothing, but keeps them for a debugger until here. */
  END_SCOPE(0),

  CATCH(Unwinding.class, "admit", STARTS_HANDLER, THROWS),
  /** Gives whatever was thrown. */
  CATCH_ALL(1, STARTS_HANDLER),
  /** Home. Gives the value of a return to it; for anything else, ends it and throws on. */
  LAND(Unwinding.class, "land", STARTS_HANDLER, THROWS),
  /** A whole handler, which puts the guest's frames in the exception's trace and throws it on. */
  TRACE(4, STARTS_HANDLER, THROWS, JUMPS),

  JUMP(4, JUMPS),
  /** Condition. Goes to the first target if it is true, and otherwise to the second. */
  BRANCH(4, JUMPS),
  SWITCH(12, JUMPS),
  /** Value, unless the result type is void. */
  RETURN(1, JUMPS),
  /** Exception. */
  THROW(1, THROWS, FAULTS, JUMPS),
  /** Home, value. Makes a non-local return. */
  UNWIND(6, THROWS, FAULTS, JUMPS);

  private final int bytes;
  private final int effects;
  private final @Nullable Class<?> owner;
  private final @Nullable String method;

  Opcode(int bytes, Effect... effects) {
    this.bytes = bytes;
    this.effects = Effect.bitsOf(effects);
    this.owner = null;
    this.method = null;
  }

  Opcode(Class<?> owner, String method, Effect... effects) {
    this.bytes = 6;
    this.effects = Effect.bitsOf(effects);
    this.owner = owner;
    this.method = method;
  }

  @Override
  public Opcode code() {
    return this;
  }

  @Override
  public int effects() {
    return effects;
  }

  /** How many bytes of bytecode it takes at most, without its operands. */
  public int bytes() {
    return bytes;
  }

  /** The Java method that it is a call of. A handler's takes the exception first. */
  public Method method() {
    for (Method each : requireNonNull(owner).getMethods()) {
      if (each.getName().equals(method)) {
        return each;
      }
    }
    throw new LinkageError(this + " has no method " + method);
  }

  public boolean fallsThrough() {
    return !has(JUMPS);
  }

  public boolean startsHandler() {
    return has(STARTS_HANDLER);
  }
}
