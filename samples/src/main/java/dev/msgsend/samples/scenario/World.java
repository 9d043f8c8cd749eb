package dev.msgsend.samples.scenario;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.objc.ObjcRuntime;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The runtime of one run of a scenario, the names that its lines declared, and the events of the
 * current line.
 */
final class World {
  final ObjcRuntime objc;
  final BodyCompiler compiler;
  final List<String> events = new ArrayList<>();

  private final Map<String, DynObject> objects = new HashMap<>();
  private final IdentityHashMap<Object, String> names = new IdentityHashMap<>();
  private final Map<String, Closure> sites = new HashMap<>();

  World(RuntimeOptions options) {
    objc = ObjcRuntime.create(options);
    compiler = BodyCompiler.of(objc).access(MethodHandles.lookup());
  }

  static int arity(String selector) {
    return (int) selector.chars().filter(c -> c == ':').count();
  }

  static boolean returnsNothing(String selector) {
    return selector.equals("initialize") || (selector.startsWith("set") && arity(selector) == 1);
  }

  static Signature signature(String selector) {
    Class<?>[] parameters =
        Collections.nCopies(arity(selector), Object.class).toArray(Class<?>[]::new);
    return Signature.of(returnsNothing(selector) ? void.class : Object.class, parameters);
  }

  static @Nullable String value(String word) {
    return word.equals("nil") ? null : word;
  }

  /**
   * Sends through the one generated site that this run keeps for the selector, so that a stale
   * cache shows.
   */
  @Nullable
  Object send(@Nullable Object receiver, String selector, @Nullable Object... arguments) {
    Closure site = sites.computeIfAbsent(
        selector,
        same -> compiler.function(
            "site",
            Signature.objects(arguments.length + 1),
            body -> body.answer(body.send(
                body.argument(0),
                selector,
                IntStream.rangeClosed(1, arguments.length)
                    .mapToObj(body::argument)
                    .toList()))));
    return site.callWith(Stream.concat(Stream.of(new Object[] {receiver}), Arrays.stream(arguments))
        .toArray());
  }

  void declare(String name, DynObject object) {
    objects.put(name, object);
    names.put(object, name);
  }

  DynClass dynClass(Step step, int index) {
    if (receiver(step, index) instanceof DynClass found) {
      return found;
    }
    throw step.malformed(step.word(index) + " is not a class");
  }

  /** The class or metaclass that the words {@code C ±SEL} at {@code index} speak of. */
  DynClass side(Step step, int index) {
    return step.isClassSide(index + 1) ? dynClass(step, index).metaclass() : dynClass(step, index);
  }

  DynObject object(Step step, int index) {
    return Optional.ofNullable(receiver(step, index))
        .orElseThrow(() -> step.malformed("expected an object, not nil"));
  }

  @Nullable
  DynObject receiver(Step step, int index) {
    String name = step.word(index);
    if (name.equals("nil") || objects.containsKey(name)) {
      return objects.get(name);
    }
    String className = name.replaceFirst("\\.meta$", "");
    DynClass found = objc.findClass(className)
        .orElseThrow(() -> step.malformed("no earlier line declares " + className));
    return className.equals(name) ? found : found.metaclass();
  }

  String show(@Nullable Object value) {
    if (value instanceof Boolean flag) {
      return flag ? "YES" : "NO";
    } else if (value instanceof DynClass shown) {
      return shown.isHidden()
          ? "hidden(" + show(shown.superclass()) + ")"
          : shown.name() + (shown.isMetaclass() ? ".meta" : "");
    }
    return value == null ? "nil" : names.getOrDefault(value, value.toString());
  }

  String showResult(String selector, @Nullable Object result) {
    return returnsNothing(selector) ? "void" : show(result);
  }

  /** Such as {@code T[o,put:,x]}. */
  String showCall(
      String tag, @Nullable Object receiver, Selector selector, @Nullable Object[] arguments) {
    return tag + "[" + show(receiver) + "," + selector
        + Arrays.stream(arguments).map(each -> "," + show(each)).collect(Collectors.joining())
        + "]";
  }

  void event(@Nullable Object... parts) {
    events.add(Arrays.stream(parts).map(this::show).collect(Collectors.joining(":")));
  }
}
