package dev.msgsend.cases;

import static dev.msgsend.spi.Internals.MODEL;

import dev.msgsend.Assumption;
import dev.msgsend.DynClass;
import dev.msgsend.DynRuntime;
import dev.msgsend.spi.Answer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects one {@link Case}, while its generators look at a sample of each value. */
public final class CaseBuilder {
  /** Who will read the case. */
  public enum Reader {
    /** A call site, which leaves it to the JIT to tell closures of one JVM class apart. */
    SITE,
    INTERPRETER,
    /** It may run no code of the language's, and may have only a stand-in for a sample. */
    COMPILER
  }

  /** Stands in for a sample of which only the isa is known, or if that is null nothing. */
  public record Unknown(@Nullable DynClass isa) {}

  final DynRuntime runtime;
  final Reader reader;
  private final Access access;
  private final List<@Nullable Object> samples = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();
  private final List<Assumption> assumptions = new ArrayList<>(1);
  private final List<Object> family = new ArrayList<>(1);
  private Case.@Nullable Widening widening;
  private boolean isLasting = true;
  private boolean hasLostRace;

  /** Takes a sample of each of the site's operands. */
  public CaseBuilder(Access access, Reader reader, @Nullable Object[] operands) {
    this.access = access;
    this.runtime = access.runtime;
    this.reader = reader;
    for (int i = 0; i < access.type.parameterCount(); i++) {
      samples.add(operands[i]);
    }
  }

  /** The case for the samples. It may run the policy. Only a compiler may get null. */
  public @Nullable Case build() {
    Action action = access.describe(this);
    if (action == null) {
      return null;
    }
    Assumption all = assumptions.isEmpty()
        ? null
        : assumptions.size() == 1 ? assumptions.get(0) : MODEL.allOf(runtime, assumptions);
    boolean mayWiden = isLasting && !(action instanceof Action.New);
    return new Case(
        steps,
        hasLostRace ? uncached() : action,
        all,
        isLasting && !hasLostRace,
        access.type.parameterCount(),
        samples.size(),
        mayWiden ? widening : null);
  }

  /** The values that the case had for its samples, with which its action can be run once. */
  public @Nullable Object[] values() {
    return samples.toArray();
  }

  // For the generators

  /** Stands for the site, in all of its cases. */
  Object site() {
    return access;
  }

  boolean mayLink() {
    return reader != Reader.COMPILER;
  }

  @Nullable
  Object sample(int operand) {
    return samples.get(operand);
  }

  boolean isPrimitive(int operand) {
    return operand < access.type.parameterCount()
        && access.type.parameterType(operand).isPrimitive();
  }

  void test(Test test) {
    steps.add(test);
  }

  /** Adds a test of identity, unless the case has just made it. */
  void testOnce(Test.Same test) {
    boolean isMade = !steps.isEmpty()
        && steps.get(steps.size() - 1) instanceof Test.Same last
        && last.operand() == test.operand();
    if (!isMade) {
      steps.add(test);
    }
  }

  /** Adds a read, and gives the number of its value. */
  int read(Read read) {
    Object value = read.read(read.operand() < 0 ? null : sample(read.operand()));
    hasLostRace |= value == DynRuntime.ABSENT && read.mayFail();
    steps.add(read);
    return add(value);
  }

  int constant(@Nullable Object value) {
    return read(new Read.Constant(value));
  }

  /** Gives a number to a value that the action makes. */
  int add(@Nullable Object sample) {
    samples.add(sample);
    return samples.size() - 1;
  }

  /** Null stands for something that holds only for this call. */
  void relyOn(@Nullable Assumption assumption) {
    if (assumption == null) {
      isLasting = false;
    } else {
      assumptions.add(assumption);
    }
  }

  /** Takes an answer with its assumption. */
  Answer use(Answer.Linked linked) {
    if (!linked.isLasting() || linked.assumption() != null) {
      relyOn(linked.assumption());
    }
    return linked.answer();
  }

  int stepCount() {
    return steps.size();
  }

  /** Says that the steps since {@code from} test a class only to learn that it has the answer. */
  void mayWiden(int from, int operand, Answer answer, @Nullable DynClass closureClass) {
    family.add(closureClass == null ? answer : List.of(answer, closureClass));
    widening = new Case.Widening(from, steps.size(), operand, answer, closureClass, family);
  }

  boolean isWidening() {
    return widening != null;
  }

  /** Keeps the case from sharing a test with those that do not have {@code difference} too. */
  void distinguish(Object difference) {
    family.add(difference);
  }

  Action uncached() {
    return new Action.Uncached(access);
  }
}
