package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.Assumption;
import dev.msgsend.Closure;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.OpenPolicy;
import dev.msgsend.Signature;
import dev.msgsend.UnrecognizedSelectorException;
import dev.msgsend.host.JavaHost;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Whatever a policy answers to whichever hook, a warm site asks no more, and keeps no call site.
 */
@InEveryTier
public class CachedAnswersTest extends CacheFixture {
  /** The hooks that give code, each with an access that reaches it. */
  enum Question {
    HIT("hit", 1),
    MISS("miss", 1),
    WRONG_COUNT_OF_SEND("wrongCount", 1),
    WRONG_COUNT_OF_CALL("wrongCount", 1),
    CALL("call", 1),
    MISSING_FIELD("missingField", 0),
    READ_FIELD("readField", 0),
    ASSIGN_FIELD("assignField", 1),
    MISSING_GLOBAL("missingGlobal", 0);

    final String hook;
    final int arguments;

    Question(String hook, int arguments) {
      this.hook = hook;
      this.arguments = arguments;
    }
  }

  public CachedAnswersTest(Tier tier) {
    super(tier, OpenPolicy.class);
    things.methods().add("one", method(Signature.objects(1), b -> b.argument(0)));
    things
        .methods()
        .add("two", method(Signature.objects(2), b -> list(b, b.argument(0), b.argument(1))));
  }

  public static Object variant(Object self) {
    return "variant";
  }

  public static Object variant(Object self, String value) {
    return "variant";
  }

  private Object receiverOf(Question question) {
    return question == Question.WRONG_COUNT_OF_CALL
        ? compiler.function("other", Signature.objects(2), b -> b.answer(b.nil()))
        : thing;
  }

  private static Use useOf(Question question) {
    return switch (question) {
      case HIT -> (b, receiver, value) -> b.send(receiver, "one", value);
      case MISS -> (b, receiver, value) -> b.send(receiver, "none", value);
      case WRONG_COUNT_OF_SEND -> (b, receiver, value) -> b.send(receiver, "two", value);
      case WRONG_COUNT_OF_CALL, CALL -> (b, receiver, value) -> b.callClosure(receiver, value);
      case MISSING_FIELD, READ_FIELD -> (b, receiver, value) -> b.field(receiver, "none");
      case MISSING_GLOBAL -> (b, receiver, value) -> b.global("none");
      case ASSIGN_FIELD ->
        (b, receiver, value) -> {
          b.setField(receiver, "none", value);
          return b.nil();
        };
    };
  }

  private void answer(Question question, Function<LinkRequest, Implementation> answer) {
    hooks.answers.put(question.hook, request -> {
      if (request.selector().name().equals("instead")) {
        return null;
      }
      Implementation code = answer.apply(request);
      return question == Question.ASSIGN_FIELD || question == Question.READ_FIELD
          ? Optional.of(code)
          : code;
    });
  }

  private static Function<String, Object> gives(Question question, Object result) {
    return value -> question == Question.ASSIGN_FIELD ? null : result;
  }

  private Closure assertAnswers(Question question, Object result) {
    return assertCached(receiverOf(question), useOf(question), gives(question, result));
  }

  @ParameterizedTest
  @EnumSource
  void aLambda(Question question) {
    answer(question, request -> Implementation.of(call -> log.add(call.arguments().length)));
    assertAnswers(question, true);
    assertThat(log).hasSize(40).containsOnly(question.arguments);
  }

  @ParameterizedTest
  @EnumSource
  void aHandle(Question question) {
    MethodHandle constant = MethodHandles.constant(Object.class, "handle");
    answer(
        question,
        request -> Implementation.of(
            MethodHandles.dropArguments(constant, 0, request.callType().parameterList())));
    assertAnswers(question, "handle");
  }

  @ParameterizedTest
  @EnumSource
  void aBodyIsInlined(Question question) {
    Implementation body = method(Signature.objects(question.arguments), b -> b.constant("body"));
    answer(question, request -> body);
    assertInlined(receiverOf(question), useOf(question), gives(question, "body"));
  }

  @ParameterizedTest
  @EnumSource
  void aClosureIsInlined(Question question) {
    Closure closure = callee(Signature.objects(question.arguments + 1), b -> b.constant("closure"));
    answer(question, request -> Implementation.of(closure));
    assertInlined(receiverOf(question), useOf(question), gives(question, "closure"));
  }

  @ParameterizedTest
  @EnumSource
  void aVariantRunsFromTheFirstCall(Question question) {
    Implementation code = Implementation.of(
            Signature.objects(0).withOptional(1), call -> log.add("code"))
        .withVariants(CachedAnswersTest.class, "variant");
    answer(question, request -> code);
    assertAnswers(question, "variant");
    assertThat(log).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aSendInsteadIsInlined(Question question) {
    Implementation body = method(Signature.objects(question.arguments + 1), b -> b.argument(0));
    Object receiver = receiverOf(question);
    runtime.bindValue(null, things);
    runtime.classOf(receiver).methods().add("instead", body);
    answer(question, request -> request.sendInstead(runtime.selector("instead"), "leading"));
    assertInlined(receiver, useOf(question), gives(question, "leading"));
  }

  @ParameterizedTest
  @EnumSource
  void anAnswerLastsUntilWhatItDependsOnEnds(Question question) {
    Assumption[] holds = {runtime.newAssumption()};
    answer(question, request -> {
      request.dependOn(holds[0]);
      Object era = holds[0];
      return Implementation.of(call -> log.add(era));
    });
    Closure caller = assertAnswers(question, true);
    Assumption old = holds[0];
    holds[0] = runtime.newAssumption();
    old.invalidate();
    log.clear();
    Object receiver = receiverOf(question);
    repeat(() -> caller.call(receiver, "v"));
    assertThat(log).containsOnly(holds[0]);
  }

  @ParameterizedTest
  @EnumSource
  void anAnswerThatIsNotCachedIsAskedForOnceEachTime(Question question) {
    answer(question, request -> {
      request.doNotCache();
      log.add("asked");
      return Implementation.of(call -> log.add("ran"));
    });
    Closure caller = caller(useOf(question));
    Object receiver = receiverOf(question);
    repeat(() -> {
      log.clear();
      caller.call(receiver, "v");
      assertThat(log).containsExactly("asked", "ran");
    });
  }

  @ParameterizedTest
  @EnumSource
  void theDefaultAnswer(Question question) {
    Use catching = (b, receiver, value) -> b.tryCatch(
        attempt -> useOf(question).write(attempt, receiver, value),
        RuntimeException.class,
        (handler, thrown) -> thrown.call("getClass").cast(Object.class));
    assertCached(receiverOf(question), catching, value -> switch (question) {
      case HIT -> value;
      case MISS -> UnrecognizedSelectorException.class;
      case WRONG_COUNT_OF_SEND, WRONG_COUNT_OF_CALL -> IllegalArgumentException.class;
      case CALL -> ClassCastException.class;
      case MISSING_FIELD, READ_FIELD, MISSING_GLOBAL -> DynRuntime.ABSENT;
      case ASSIGN_FIELD -> null;
    });
  }

  @Test
  void aMethodThatIsResolved() {
    hooks.answers.put("resolve", request -> {
      things.methods().add("none", method(Signature.objects(1), b -> b.argument(0)));
      return null;
    });
    assertInlined(thing, useOf(Question.MISS), value -> value);
  }

  @Test
  void theFoundMethodInAWrapper() {
    answer(Question.HIT, request -> Implementation.of(request.handle()));
    assertCached(thing, useOf(Question.HIT), value -> value);
  }

  @Test
  void aPaddedSend() {
    hooks.answers.put("wrongCount", request -> request.padded("filler"));
    assertInlined(thing, (b, r, value) -> b.send(r, "two", value), v -> List.of(v, "filler"));
    assertInlined(thing, (b, r, value) -> b.send(r, "one", value, r), v -> v);
  }

  @Test
  void aPaddedCall() {
    hooks.answers.put("wrongCount", request -> request.padded("filler"));
    Closure two = callee(Signature.objects(2), b -> list(b, b.argument(0), b.argument(1)));
    assertInlined(two, (b, f, value) -> b.callClosure(f, value), v -> List.of(v, "filler"));
    assertInlined(two, (b, f, value) -> b.callClosure(f, value, value, f), v -> List.of(v, v));
  }

  @Test
  void aBoundMethodAndAPaddedCallOfIt() {
    hooks.answers.put("missingField", LinkRequest::binder);
    hooks.answers.put("wrongCount", request -> request.padded("filler"));
    assertInlined(thing, (b, r, value) -> b.callClosure(b.field(r, "one"), value), v -> v);
    assertInlined(
        thing, (b, r, value) -> b.callClosure(b.field(r, "two"), value), v -> List.of(v, "filler"));
  }

  @ParameterizedTest
  @EnumSource(names = {"MISS", "CALL"})
  void aConstructor(Question question) {
    things.methods().add("init", method(Signature.objects(1), b -> {
      b.setField(b.self(), "x", b.argument(0));
      return b.nil();
    }));
    answer(question, request -> request.constructor(runtime.selector("init")));
    for (int i = 0; i < 200; i++) {
      things.newInstance().send("init", "so that the layout of new instances is settled");
    }
    assertInlined(
        things, (b, r, value) -> b.field(useOf(question).write(b, r, value), "x"), v -> v);
  }

  @Test
  void anAnswerThatLookedForAnotherMethodLastsUntilThatIsAdded() {
    answer(Question.MISS, request -> {
      boolean isThere = request.find(runtime.selector("other")).isPresent();
      return Implementation.of(call -> isThere);
    });
    Closure caller = assertAnswers(Question.MISS, false);
    things.methods().add("other", Implementation.of(call -> null));
    assertThat(caller.call(thing, "v")).isEqualTo(true);
  }

  @Test
  void aJavaMemberThatOutranksAMethod() {
    JavaHost.enable(runtime, member -> true);
    things.methods().add("concat", Implementation.of(call -> "outranked"));
    runtime.bindType(String.class, things);
    answer(Question.HIT, request -> request.javaMember().orElseThrow());
    assertCached("a", (b, r, value) -> b.send(r, "concat", value), v -> "a" + v);
  }

  @Test
  void aFieldThatShadowsAMethodComesAndGoes() {
    hooks.answers.put("fieldShadows", request -> true);
    Closure caller = assertInlined(thing, useOf(Question.HIT), v -> v);
    thing.setField("one", callee(Signature.objects(1), b -> list(b, b.argument(0))));
    assertThat(caller.call(thing, "v")).isEqualTo(List.of("v"));
    repeat(() -> assertThat(caller.call(things.newInstance(), "v")).isEqualTo("v"));
    thing.setField("one", DynRuntime.ABSENT);
    assertThat(caller.call(thing, "v")).isEqualTo("v");
  }

  @Test
  void everyHookIsEitherAQuestionHereOrGivesNoCode() {
    assertThat(Stream.of(OpenPolicy.class.getMethods())
            .filter(hook -> hook.getGenericReturnType().getTypeName().contains("Implementation"))
            .map(Method::getName))
        .hasSameElementsAs(Stream.of(Question.values()).map(each -> each.hook).toList());
  }
}
