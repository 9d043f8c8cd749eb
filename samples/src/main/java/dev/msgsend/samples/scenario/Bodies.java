package dev.msgsend.samples.scenario;

import dev.msgsend.Call;
import dev.msgsend.Implementation;
import dev.msgsend.Lambda;
import dev.msgsend.Signature;
import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the implementations that a scenario's BODY words describe, and knows their tags. */
final class Bodies {
  private static final int MAX_NESTED_SENDS = 8;

  private final World world;
  private final Map<String, Implementation> byTag = new HashMap<>();
  private final Map<Implementation, String> tags = new HashMap<>();
  private int nestedSends;

  Bodies(World world) {
    this.world = world;
  }

  String tagOf(Implementation implementation) {
    return tags.getOrDefault(implementation, "builtin");
  }

  /** The body that starts at word {@code at} of a line that begins {@code OP C ±SEL}. */
  Implementation make(Step step, int at) {
    String tag = step.word(at + 1);
    if (step.word(at).equals("same")) {
      return Optional.ofNullable(byTag.get(tag))
          .orElseThrow(() -> step.malformed("no earlier body has the tag " + tag));
    }
    Signature signature = World.signature(step.selector(2));
    Implementation code = step.word(at).equals("send")
        ? compileSend(step, at, signature)
        : Implementation.of(signature, lambda(step, at));
    Implementation made = code.writtenIn(world.side(step, 1).methods());
    byTag.put(tag, made);
    tags.put(made, tag);
    return made;
  }

  private Lambda lambda(Step step, int at) {
    String tag = step.word(at + 1);
    return switch (step.word(at)) {
      case "tag" -> call -> tag;
      case "echo" -> call -> world.showCall(tag, call.self(), call.selector(), call.arguments());
      case "get" -> call -> call.ivar(step.word(at + 2));
      case "set" ->
        call -> {
          call.setIvar(step.word(at + 2), call.argument(0));
          return log(tag, call);
        };
      default -> call -> log(tag, call);
    };
  }

  private String log(String tag, Call call) {
    world.event(tag, call.self());
    return tag;
  }

  /** Compiled, so that self sends and super sends go through generated sites too. */
  private Implementation compileSend(Step step, int at, Signature signature) {
    String tag = step.word(at + 1);
    String to = step.word(at + 2);
    String selector = step.word(at + 3);
    if (World.arity(selector) > signature.requiredCount()) {
      throw step.malformed(selector + " takes more arguments than " + step.selector(2) + " has");
    }
    Supplier<@Nullable Object> other = () -> world.receiver(step, at + 2);
    return world.compiler.method(step.selector(2), signature, body -> {
      List<Value> arguments =
          IntStream.range(0, World.arity(selector)).mapToObj(body::argument).toList();
      Function<Body, Value> send = in -> switch (to) {
        case "super" -> in.superSend(selector, arguments);
        case "self" -> in.send(in.self(), selector, arguments);
        default ->
          in.send(in.constant(other).cast(Supplier.class).call("get"), selector, arguments);
      };
      Value bodies = body.constant(this);
      Value result = body.choose(
          bodies.call("enter"),
          then -> then.tryFinally(
              attempt -> attempt
                  .constant(this)
                  .call(
                      "wrap",
                      attempt.constant(tag),
                      attempt.constant(selector),
                      send.apply(attempt)),
              cleanup -> cleanup.constant(this).call("leave")),
          otherwise -> otherwise.constant(tag + "(...)"));
      if (signature.resultType() != void.class) {
        body.answer(result);
      }
    });
  }

  // Compiled bodies call these.

  boolean enter() {
    if (nestedSends == MAX_NESTED_SENDS) {
      return false;
    }
    nestedSends++;
    return true;
  }

  void leave() {
    nestedSends--;
  }

  String wrap(String tag, String selector, @Nullable Object result) {
    return tag + "(" + world.showResult(selector, result) + ")";
  }
}
