package dev.msgsend.script;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.Selector;
import dev.msgsend.bridge.JavaBridge;
import dev.msgsend.bridge.Sends;
import dev.msgsend.internal.Limits;
import dev.msgsend.marshal.Names;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.function.Supplier;
import javax.script.ScriptContext;
import javax.script.ScriptException;
import org.jspecify.annotations.Nullable;

/** Calls from Java by name: of an object's methods or, with no object, of global functions. */
final class Invocations {
  private static final Object NOT_FOUND = new Object();

  private final ScriptLanguage language;
  private final DynRuntime runtime;
  private final Entrance entrance;
  private final Supplier<ScriptContext> context;

  /** The class of the objects behind {@link #implement}, each of which has methods of its own. */
  private @Nullable DynClass facades;

  Invocations(ScriptLanguage language, Entrance entrance, Supplier<ScriptContext> context) {
    this.language = language;
    this.runtime = language.runtime();
    this.entrance = entrance;
    this.context = context;
  }

  /** The guest's object that Java means. */
  Object object(@Nullable Object given) {
    Object object = given == null ? null : language.fromJava(given);
    if (object == null || !language.isObject(object)) {
      throw new IllegalArgumentException(given + " is not an object made by this engine");
    }
    return object;
  }

  @Nullable
  Object invoke(@Nullable Object object, String name, @Nullable Object @Nullable [] arguments)
      throws ScriptException, NoSuchMethodException {
    requireNonNull(name, "name");
    @Nullable Object[] given = arguments == null ? new Object[0] : arguments;
    Object result = entrance.run(context.get(), () -> {
      Object found = find(object, name, given.length);
      return found == null ? NOT_FOUND : language.toJava(call(object, found, given));
    });
    if (result == NOT_FOUND) {
      throw new NoSuchMethodException(
          "there is no " + (object == null ? "function" : "method") + " named '" + name + "'");
    }
    return result;
  }

  /** The function or the selector, or null. */
  private @Nullable Object find(@Nullable Object object, String name, int count) {
    if (name.isEmpty() || name.length() + count > Limits.NAME_LENGTH) {
      return null;
    } else if (object == null) {
      Object value = runtime.global(name).get();
      return language.isFunction(value) ? value : null;
    }
    Selector selector = runtime.selector(name);
    selector =
        selector.arity().orElse(count) == count ? selector : Names.selector(runtime, name, count);
    return language.hasMethod(object, selector) ? selector : null;
  }

  private @Nullable Object call(@Nullable Object object, Object found, @Nullable Object[] given) {
    @Nullable Object[] values = Arrays.stream(given).map(language::fromJava).toArray();
    if (object != null) {
      return runtime.send(object, ((Selector) found).name(), values);
    }
    return found instanceof Closure function
        ? function.callWith(values)
        : runtime.send(found, Selector.CALL, values);
  }

  /** A view, which converts results to the interface's types and runs its default methods. */
  <T> @Nullable T implement(@Nullable Object object, @Nullable Class<T> type) {
    if (type == null || !type.isInterface()) {
      throw new IllegalArgumentException(type + " is not an interface");
    }
    if (facades == null) {
      facades = runtime.draftClass("ScriptInterface", null).register();
    }
    DynObject facade = facades.newInstance();
    for (Method method : type.getMethods()) {
      if (Modifier.isStatic(method.getModifiers())) {
        continue;
      }
      int count = method.getParameterCount();
      Sends renamed = method.getAnnotation(Sends.class);
      String name = renamed == null ? method.getName() : renamed.value();
      if (entrance.inside(context.get(), () -> find(object, name, count) != null)) {
        facade.setOwnMethod(
            renamed == null ? Names.selector(runtime, name, count).name() : name,
            Implementation.of(call -> invoke(object, name, call.arguments())));
      } else if (!method.isDefault() && !isOfEveryObject(method)) {
        return null;
      }
    }
    return JavaBridge.of(runtime).view(facade, type);
  }

  private static boolean isOfEveryObject(Method method) {
    return Arrays.stream(Object.class.getMethods())
        .anyMatch(own -> own.getName().equals(method.getName())
            && Arrays.equals(own.getParameterTypes(), method.getParameterTypes()));
  }
}
