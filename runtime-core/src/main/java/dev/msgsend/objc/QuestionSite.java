package dev.msgsend.objc;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.insertArguments;

import dev.msgsend.DynRuntime;
import dev.msgsend.Message;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.internal.GuardChain;
import dev.msgsend.internal.GuardChain.Case;
import dev.msgsend.internal.Handles;
import dev.msgsend.link.Sender;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An inline cache on the last argument of one method of one class, such as the key of
 * {@code valueForKey:}. Now and then it takes the argument at hand, and gives it a site that asks
 * its {@link Question}. Where the argument is a constant, the JIT keeps only that site. A case
 * never goes stale, and arguments past the inline limit run the method as it stands.
 */
final class QuestionSite extends MutableCallSite {
  /** A case costs a call site, so it waits this many times longer than a cold site does. */
  private static final int PATIENCE = 16;

  private final MethodHandle general;
  private final Function<Object, @Nullable Message> questions;
  private final MethodHandle counting;
  private final RuntimeOptions options;

  // Written under this site's lock. The counter is also counted down without it.
  private final Map<Object, Case> cases = new LinkedHashMap<>();
  private long callsLeft;

  private QuestionSite(
      RuntimeOptions options, MethodHandle general, Function<Object, @Nullable Message> questions) {
    super(general.type());
    this.options = options;
    this.general = general;
    this.questions = questions;
    this.callsLeft = (long) options.coldCalls() * PATIENCE;
    this.counting = foldArguments(general, leading().size(), handle("count").bindTo(this));
    setTarget(options.inlineLimit() > 0 ? counting : general);
  }

  /**
   * @param general the method, whose parameters and result are all of the type {@code Object}
   * @param questions gives the message that does the same for one argument, or null if none does
   */
  static MethodHandle of(
      DynRuntime runtime, MethodHandle general, Function<Object, @Nullable Message> questions) {
    return new QuestionSite(runtime.options(), general, questions).dynamicInvoker();
  }

  void count(@Nullable Object argument) {
    if (--callsLeft < 0) {
      inline(argument);
    }
  }

  private synchronized void inline(@Nullable Object argument) {
    callsLeft = (long) options.coldCalls() * PATIENCE;
    Message question = argument == null ? null : questions.apply(argument);
    if (argument == null || question == null || cases.size() >= options.inlineLimit()) {
      return;
    }
    MethodHandle test = argument instanceof String key
        ? insertArguments(handle("isKey"), 0, key, key.hashCode())
        : handle("isSame").bindTo(argument);
    cases.putIfAbsent(
        argument,
        new Case(
            dropArguments(test, 0, leading()),
            dropArguments(Sender.of(question).handle(), leading().size(), Object.class)));
    setTarget(GuardChain.of(
        List.copyOf(cases.values()), cases.size() < options.inlineLimit() ? counting : general));
  }

  /** The parameters that a question has too. */
  private List<Class<?>> leading() {
    return type().parameterList().subList(0, type().parameterCount() - 1);
  }

  @SuppressWarnings("ReferenceEquality")
  static boolean isKey(String key, int hash, @Nullable Object argument) {
    return argument == key
        || (argument instanceof String text && text.hashCode() == hash && text.equals(key));
  }

  static boolean isSame(Object expected, @Nullable Object argument) {
    return argument == expected;
  }

  private static MethodHandle handle(String method) {
    return Handles.find(MethodHandles.lookup(), method);
  }
}
