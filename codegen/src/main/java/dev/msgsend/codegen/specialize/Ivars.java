package dev.msgsend.codegen.specialize;

import dev.msgsend.codegen.interpret.Cause;
import dev.msgsend.codegen.interpret.IvarCache;
import dev.msgsend.codegen.interpret.Kinds;
import dev.msgsend.codegen.ir.Assembler;
import dev.msgsend.codegen.ir.Assembler.Mark;
import dev.msgsend.codegen.ir.IvarField;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.load.CodeLoader;
import dev.msgsend.internal.Types;
import dev.msgsend.layout.BareIvar;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Specializes a read or a write of an ivar's JVM field, which may be a {@link BareIvar}. */
final class Ivars {
  private static final Known TAGGED = Known.truth(true);

  private final Walk walk;
  private final Known object;

  Ivars(Walk walk, Known object) {
    this.object = object;
    this.walk = walk;
  }

  /** Specializes the walk's instruction. */
  static Known access(Walk walk, Op.Ivar access) {
    IvarCache met = IvarCache.at(walk.frame.profile, walk.position);
    Ivars ivars = new Ivars(walk, walk.operand(0));
    return access.writes() ? ivars.write(access, met, walk.operand(1)) : ivars.read(access, met);
  }

  /**
   * Reads a field that a site has found, or with a parameter writes it. Null if it is out of reach.
   */
  @Nullable
  Known byName(Field field, List<Known> parameters) {
    if (!Modifier.isPublic(field.getModifiers())
        || !(field.getDeclaringClass().getClassLoader() instanceof CodeLoader)) {
      return null;
    }
    Op.Ivar access = new Op.Ivar(new IvarField(field), !parameters.isEmpty());
    IvarCache met = IvarCache.unprofiled(field);
    if (parameters.isEmpty()) {
      return read(access, met);
    }
    Known value = parameters.get(0);
    Class<?> type = field.getType();
    if (type != Object.class && walk.guards.isInstance(value, Types.boxed(type)) != Truth.YES) {
      return null;
    }
    return write(
        access, met, type.isPrimitive() ? walk.guards.unboxed(value, type) : walk.as(type, value));
  }

  private Known read(Op.Ivar access, IvarCache met) {
    Field field = access.field().field();
    Known value = walk.state().ivars.value(object, field);
    if (value == null) {
      value = load(access, met);
      remember(field, value);
    }
    return value;
  }

  private void remember(Field field, Known value) {
    State state = walk.state();
    state.ivars = state.ivars.with(object, field, value);
    if (Modifier.isVolatile(field.getModifiers())) {
      state.unknownCode();
    }
  }

  private Known load(Op.Ivar access, IvarCache met) {
    BareIvar tag = met.tag;
    // If no number has been stored in this ivar so far, the claim settles that none is ever bare.
    // Its reads then need no test for the tag.
    if (tag == null || tag.claim(Object.class)) {
      return firstAccess(
          access.field().type, access, access.field(), walk.use(object, Object.class));
    }
    int holder = walk.use(object, Object.class);
    Known held = firstAccess(Object.class, access, access.field(), holder);
    if (walk.mayGuess() && met.bare == 0) {
      walk.guards.passUnless(
          walk.guards.isSame(held.register, tag),
          walk.exits.target(Cause.OTHER_KIND, walk.position));
      return held;
    } else if (walk.mayGuess() && met.plain == 0) {
      walk.guards.passIf(
          walk.guards.isSame(held.register, tag),
          walk.exits.target(Cause.OTHER_KIND, walk.position));
      return loadBare(Kinds.numberType(met.bare), tag, holder);
    }
    walk.helperBytes += HelperBytes.MIXED_IVAR;
    return Known.register(
        Object.class, SharedState.ivarValue(walk.out, tag, held.register, holder));
  }

  private Known loadBare(Class<?> type, BareIvar tag, int holder) {
    int number = SharedState.bits(walk.out, tag, holder);
    if (type == double.class) {
      number = walk.out.call(
          JavaCallee.quiet(Double.class, "longBitsToDouble", double.class, long.class), number);
    }
    walk.helperBytes += HelperBytes.BARE_READ;
    rememberTag(tag);
    return Known.register(type, number);
  }

  /**
   * Remembers that the ivar holds its tag, so that the next store of a number need only write the
   * bits. The fact is kept as a dummy value for the field of the bits.
   */
  private void rememberTag(BareIvar tag) {
    walk.state().ivars = walk.state().ivars.with(object, tag.bits, TAGGED);
  }

  private Known write(Op.Ivar access, IvarCache met, Known value) {
    BareIvar tag = met.tag;
    if (tag != null && walk.mayGuess() && met.plain == 0) {
      walk.guards.expectKinds(value, met.bare, walk.position);
    }
    Class<?> type = walk.bareType(value);
    State state = walk.state();
    if (tag != null && (type == long.class || type == double.class) && tag.claim(type)) {
      writeBare(access, tag, walk.use(value, type));
    } else {
      firstAccess(
          void.class,
          access,
          access.field(),
          walk.use(object, Object.class),
          walk.use(value, access.field().type));
      state.ivars = tag == null ? state.ivars : state.ivars.without(tag.bits);
    }
    // Another value that was read from may be this same object, so forget the ivar for all of them.
    state.ivars = state.ivars.without(access.field().field());
    remember(access.field().field(), value);
    state.effect();
    return Known.nil();
  }

  private void writeBare(Op.Ivar access, BareIvar tag, int number) {
    Assembler out = walk.out;
    int holder = walk.use(object, Object.class);
    int bits = out.type(number) == long.class
        ? number
        : out.call(
            JavaCallee.quiet(Double.class, "doubleToRawLongBits", long.class, double.class),
            number);
    firstAccess(
        void.class, new Op.Ivar(new IvarField(tag.bits), true), access.field(), holder, bits);
    if (walk.state().ivars.value(object, tag.bits) != null) {
      return;
    }
    rememberTag(tag);
    walk.helperBytes += HelperBytes.BARE_WRITE;
    Mark tagged = new Mark();
    int held = out.compute(Object.class, new Op.Ivar(access.field(), false), holder);
    walk.guards.passUnless(walk.guards.isSame(held, tag), tagged);
    JavaCallee afterBits = JavaCallee.quietMethod(BareIvar.class, "afterBits", Object.class);
    out.run(access, holder, out.call(afterBits, out.constant(BareIvar.class, tag)));
    out.place(tagged);
  }

  /**
   * Writes an access that may be the first to this object. A lazy method takes any self, so the
   * access may throw unless the object is known to have the field.
   */
  private Known firstAccess(Class<?> type, Op op, IvarField field, int... operands) {
    Class<?> exact = walk.facts(object).exact();
    return exact != null && field.owner.type().isAssignableFrom(exact)
        ? walk.compute(type, op, operands)
        : walk.computeOrThrow(type, op, operands);
  }
}
