package dev.msgsend.codegen.ir;

import static dev.msgsend.spi.Internals.MODEL;

import dev.msgsend.DynRuntime;
import dev.msgsend.Message;
import dev.msgsend.MethodContext;
import dev.msgsend.Selector;
import dev.msgsend.cases.Access;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * An operation that the runtime links: a send, a call, or an access by name.
 *
 * @param name the selector's spelling or the name accessed; empty if the kind has neither
 * @param tag a constant for the language's policy
 */
public record Site(Kind kind, String name, @Nullable Object tag) implements Op {
  /** Each has the operands of its {@link Access}. */
  public enum Kind {
    SEND,
    SEND_FROM,
    SUPER_SEND,
    SPREAD,
    SUPER_SPREAD,
    /** Class or mixin, receiver. */
    ANCESTOR,
    GET_IVAR,
    SET_IVAR,
    GET_FIELD,
    SET_FIELD,
    GET_GLOBAL,
    SET_GLOBAL,
    /** Object, name. */
    GET_NAMED_FIELD,
    /** Object, name, value. */
    SET_NAMED_FIELD,
    CALL;

    /** Whether the first operand is the running method's context. */
    public boolean takesContext() {
      return this == SEND_FROM || this == SUPER_SEND || this == SUPER_SPREAD;
    }
  }

  @Override
  public Opcode code() {
    return Opcode.SITE;
  }

  /** What a site of this type does. */
  public Access access(DynRuntime runtime, MethodType type) {
    return switch (kind) {
      case SEND -> Access.of(message(runtime.selector(name), type));
      case CALL -> Access.of(message(runtime.selector(Selector.CALL), type));
      case SEND_FROM, SUPER_SEND ->
        Access.inContext(
            message(runtime.selector(name), type.dropParameterTypes(0, 1)),
            kind == Kind.SUPER_SEND);
      case SPREAD, SUPER_SPREAD -> Access.spread(runtime, tag, kind == Kind.SUPER_SPREAD);
      case ANCESTOR -> Access.ancestor(runtime.selector(name));
      case GET_IVAR, SET_IVAR -> Access.of(MODEL.ivarAccess(runtime.selector(name), type));
      case GET_FIELD -> Access.of(Message.fieldRead(runtime, name, type.returnType()));
      case SET_FIELD -> Access.of(Message.fieldWrite(runtime, name, type.parameterType(1)));
      case GET_NAMED_FIELD, SET_NAMED_FIELD -> Access.namedField(runtime, type);
      case GET_GLOBAL, SET_GLOBAL -> Access.global(runtime, name, kind == Kind.SET_GLOBAL);
    };
  }

  private Message message(Selector selector, MethodType type) {
    Message plain = Message.of(selector, type);
    return tag == null ? plain : plain.tagged(tag);
  }

  /** The type that the site takes an operand as: a primitive stays unboxed. */
  public Class<?> parameterType(int index, Class<?> given) {
    int own = index - (kind.takesContext() ? 1 : 0);
    if (own < 0) {
      return MethodContext.class;
    } else if (kind == Kind.SPREAD || kind == Kind.SUPER_SPREAD) {
      return own == 0 ? Selector.class : own == 1 ? Object.class : Object[].class;
    }
    return given.isPrimitive() ? given : Object.class;
  }
}
