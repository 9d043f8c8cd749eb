package dev.msgsend.cases;

import static dev.msgsend.spi.Internals.MODEL;
import static java.util.Objects.requireNonNull;

import dev.msgsend.Assumption;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Message;
import dev.msgsend.layout.FieldLayout;
import dev.msgsend.spi.Answer;
import dev.msgsend.spi.BuiltIn;
import dev.msgsend.spi.ClassField;
import dev.msgsend.spi.InlineObject;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cases of a read or a write of a field, by the object's layout. */
final class FieldCases {
  /** Stands for the value of a field that is not there. */
  static final int MISSING = -1;

  /** Further up a chain of prototypes, a field is looked for by name. */
  private static final int PROTOTYPES_CACHED = 4;

  private FieldCases() {}

  static @Nullable Action read(CaseBuilder out, Message read, int operand) {
    int[] operands = {operand};
    if (!(out.sample(operand) instanceof DynObject object)) {
      return out.sample(operand) instanceof CaseBuilder.Unknown
          ? null
          : SendCases.byClass(out, read, operands);
    }
    String name = read.selector().name();
    ClassField own =
        object instanceof DynClass owner && MODEL.findField(owner, name) != DynRuntime.ABSENT
            ? testClassObject(out, operand, name)
            : null;
    if (own != null) {
      return ofClass(out, own);
    }
    Answer missing = MODEL.fixedAnswer(read);
    DynClass isa = null;
    if (missing == null && MODEL.findField(object, name) == DynRuntime.ABSENT) {
      SendCases.Found found = SendCases.link(out, read, operand);
      if (found == null) {
        return null;
      }
      // If no instance has the field now, none had when the answer was cached, which rests on that.
      boolean noneHasIt = MODEL.whileNoneHas(found.isa(), name) != null;
      Class<?> known = SendCases.testClass(out, operand, found, noneHasIt);
      if (noneHasIt) {
        return SendCases.run(out, found.answer(), operands, known);
      }
      missing = found.answer();
      isa = found.isa();
    }
    int value = find(out, operand, isa, name);
    if (value != MISSING) {
      return new Action.Give(value);
    } else if (missing == null) {
      out.relyOn(null); // Another thread has just removed the field.
      return out.uncached();
    }
    return SendCases.run(out, missing, operands, null);
  }

  /**
   * Adds the steps that find a field in a dynamic object or its prototypes, and gives its value; or
   * the steps that show that there is none.
   *
   * @param isa the object's, if the case has tested that
   */
  static int find(CaseBuilder out, int operand, @Nullable DynClass isa, String name) {
    DynObject object = (DynObject) requireNonNull(out.sample(operand));
    ClassField own = object instanceof DynClass ? testClassObject(out, operand, name) : null;
    if (own != null) {
      return ofClass(out, own) instanceof Action.Give constant
          ? constant.operand()
          : out.read(new Read.Named(operand, name));
    }
    InlineObject holder = object instanceof DynClass ? null : MODEL.holderOf(object);
    int held = object instanceof DynClass ? MISSING : readHolder(out, operand, holder);
    if (holder != null) {
      FieldLayout layout = holder.layout();
      Place place = placeIn(holder, layout, name);
      boolean isThere = place != null && holder.isFilled(place.index());
      testLayout(out, held, holder, layout, place, !isThere);
      if (place != null && isThere) {
        return out.read(new Read.Slot(held, place));
      } else if (place != null) {
        out.test(new Test.Filled(held, place, false));
      } else if (layout.isDictionary()) {
        return findByName(out, operand, name);
      }
    }
    DynClass actual = isa != null ? isa : object.isa();
    DynObject prototype = MODEL.prototypeOf(actual);
    if (isa == null) {
      out.test(new Test.Inherits(operand, prototype));
    }
    if (prototype == null) {
      return MISSING;
    }
    out.relyOn(MODEL.whileLive(actual));
    return findInPrototype(out, prototype, name, 1);
  }

  /** Reads the field of a class. */
  static Action ofClass(CaseBuilder out, ClassField field) {
    Assumption unchanged = field.constancy().take();
    if (unchanged == null) {
      return new Action.ReadGlobal(field.cell());
    }
    out.relyOn(unchanged);
    return new Action.Give(out.constant(field.cell().get()));
  }

  /** Tests for a class object, and gives its field if it has one. */
  private static @Nullable ClassField testClassObject(CaseBuilder out, int operand, String name) {
    DynClass owner = (DynClass) requireNonNull(out.sample(operand));
    out.testOnce(new Test.Same(operand, owner));
    out.distinguish(new Object());
    out.relyOn(MODEL.whileLive(owner));
    List<Assumption> assumptions = new ArrayList<>(1);
    ClassField field = MODEL.classField(owner, name, assumptions);
    out.relyOn(assumptions.get(0));
    return field;
  }

  /** A prototype is a constant, so its field stays in its slot whatever layout it comes to have. */
  private static int findInPrototype(CaseBuilder out, DynObject prototype, String name, int depth) {
    if (prototype instanceof DynClass) {
      return findByName(out, out.constant(prototype), name);
    }
    InlineObject holder = MODEL.holderOf(prototype);
    FieldLayout layout = holder == null ? null : holder.layout();
    Place place = holder == null ? null : placeIn(holder, requireNonNull(layout), name);
    if (place != null && requireNonNull(holder).isFilled(place.index())) {
      return out.read(new Read.Slot(out.constant(holder), place));
    }
    int operand = out.constant(prototype);
    if (place != null || depth == PROTOTYPES_CACHED || (layout != null && layout.isDictionary())) {
      return findByName(out, operand, name);
    }
    DynObject next = MODEL.prototypeOf(prototype.isa());
    out.test(new Test.Lacks(operand, name, layout));
    out.test(new Test.Inherits(operand, next));
    return next == null ? MISSING : findInPrototype(out, next, name, depth + 1);
  }

  private static int findByName(CaseBuilder out, int operand, String name) {
    Test missing = new Test.NeverFinds(operand, name);
    if (!missing.passes(out.sample(operand))) {
      return out.read(new Read.Named(operand, name));
    }
    out.test(missing);
    return MISSING;
  }

  static @Nullable Action write(CaseBuilder out, Message write, int operand, int value) {
    int[] operands = {operand, value};
    if (!(out.sample(operand) instanceof DynObject)) {
      return out.sample(operand) instanceof CaseBuilder.Unknown
          ? null
          : SendCases.byClass(out, write, operands);
    }
    Answer answer = MODEL.fixedAnswer(write);
    if (answer == null) {
      SendCases.Found found = SendCases.link(out, write, operand);
      if (found == null) {
        return null;
      }
      answer = found.answer();
      Class<?> known = SendCases.testClass(out, operand, found, true);
      if (!(answer.code() instanceof BuiltIn.Stores)) {
        return SendCases.run(out, answer, operands, known);
      }
    }
    Action byName = new Action.Run(answer, operands, null);
    if (out.sample(value) == DynRuntime.ABSENT) {
      out.test(new Test.Same(value, DynRuntime.ABSENT));
      return byName;
    } else if (!out.isPrimitive(value)) {
      out.test(new Test.Differs(value, DynRuntime.ABSENT));
    }
    String name = write.selector().name();
    if (out.sample(operand) instanceof DynClass) {
      ClassField own = testClassObject(out, operand, name);
      return own == null ? byName : new Action.WriteGlobal(own.cell(), value);
    }
    return store(out, operand, value, name, byName);
  }

  private static @Nullable Action store(
      CaseBuilder out, int operand, int value, String name, Action byName) {
    DynObject object = (DynObject) requireNonNull(out.sample(operand));
    InlineObject holder = MODEL.holderOf(object);
    int held = readHolder(out, operand, holder);
    if (holder == null) {
      return byName;
    }
    FieldLayout layout = holder.layout();
    FieldLayout next = layout;
    if (layout.slotOf(name) < 0 && !layout.isDictionary()) {
      if (!out.mayLink()) {
        return null;
      }
      next = MODEL.successor(object, layout, name, out.sample(value));
    }
    Place place = placeIn(holder, next, name);
    boolean replaces = place != null && next == layout && holder.isFilled(place.index());
    testLayout(out, held, holder, layout, place, !replaces);
    out.distinguish(replaces);
    if (place == null) {
      return byName;
    } else if (replaces) {
      out.test(new Test.Filled(held, place, true));
      return new Action.Store(held, value, place, true);
    }
    int before = layout.predecessorOf(place.index());
    if (before >= 0) {
      boolean isInOrder = holder.isFilled(before);
      out.test(new Test.Filled(held, Place.of(holder.size(), layout, before), isInOrder));
      out.distinguish(isInOrder);
      if (!isInOrder) {
        return byName;
      }
    }
    return next == layout
        ? new Action.Store(held, value, place, false)
        : new Action.Add(operand, value, place, name, layout, next);
  }

  /** Gives the number of the value that is an object's holder, or tests that it has none. */
  private static int readHolder(CaseBuilder out, int operand, @Nullable InlineObject holder) {
    boolean isOwn = holder == out.sample(operand);
    out.distinguish(isOwn);
    if (holder == null) {
      out.test(new Test.NoHolder(operand));
      return MISSING;
    }
    return isOwn ? operand : out.read(new Read.Annex(operand));
  }

  private static @Nullable Place placeIn(InlineObject holder, FieldLayout layout, String name) {
    int index = layout.slotOf(name);
    return index < 0 ? null : Place.of(holder.size(), layout, index);
  }

  private static void testLayout(
      CaseBuilder out,
      int held,
      InlineObject holder,
      FieldLayout layout,
      @Nullable Place place,
      boolean current) {
    Place any = place != null ? place : Place.of(holder.size(), layout, 0);
    Class<?> type = any.size().type();
    boolean isExact = any.isExact();
    out.distinguish(List.of(layout, type, isExact));
    out.test(new Test.Layout(held, layout, type, isExact, current));
  }
}
