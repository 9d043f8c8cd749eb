package dev.msgsend.samples.scenario;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.UnrecognizedSelectorException;
import dev.msgsend.codegen.ClassBuilder;
import dev.msgsend.objc.ObjcRuntime;
import dev.msgsend.objc.Observation;
import dev.msgsend.objc.Property;
import dev.msgsend.objc.Protocol;
import dev.msgsend.objc.UndefinedKeyException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Carries out the lines of one scenario. */
final class Operations {
  private static final String OK = "ok";

  private final World world;
  private final ObjcRuntime objc;
  private final Bodies bodies;
  private final HookTables hooks;
  private final Map<DynClass, ClassBuilder> builders = new HashMap<>();
  private final Map<String, Object> keys = new HashMap<>();
  private final Map<List<Object>, Deque<Observation>> observations = new HashMap<>();

  Operations(World world) {
    this.world = world;
    this.objc = world.objc;
    this.bodies = new Bodies(world);
    this.hooks = new HookTables(world, bodies);
  }

  /** The events and the result of a line, in the form of its expectation. */
  String run(Step step) {
    world.events.clear();
    String result;
    try {
      result = world.show(perform(step));
    } catch (UnrecognizedSelectorException e) {
      result = "unrecognized " + (e.receiver() instanceof DynClass ? "+[" : "-[")
          + objc.classOf(e.receiver()).name() + " " + e.selector() + "]";
    } catch (UndefinedKeyException e) {
      result = "undefinedkey";
    } catch (MalformedLineException e) {
      throw e;
    } catch (RuntimeException e) {
      result = "error: " + e.getMessage();
    } catch (StackOverflowError e) {
      return "error: endless recursion";
    }
    world.events.add(result);
    return String.join(" ; ", world.events);
  }

  private @Nullable Object perform(Step step) {
    return switch (step.word(0)) {
      case "class" -> declareClass(step);
      case "new" ->
        ok(() -> world.declare(step.word(1), (DynObject)
            requireNonNull(world.send(world.dynClass(step, 2), "alloc"))));
      case "send" -> send(step);
      case "add" -> world.side(step, 1).methods().add(step.selector(2), bodies.make(step, 3));
      case "replace" ->
        tag(world.side(step, 1).methods().replace(step.selector(2), bodies.make(step, 3)));
      case "imp" -> tag(method(step, 1).map(DynMethod::implementation));
      case "setimp" -> {
        Implementation body = bodies.make(step, 3);
        yield tag(method(step, 1).map(method -> method.setImplementation(body)));
      }
      case "exchange" -> {
        Optional<DynMethod> first = method(step, 1);
        Optional<DynMethod> second = method(step, 3);
        yield ok(() -> first.ifPresent(one -> second.ifPresent(one::exchangeImplementations)));
      }
      case "owns" -> world.side(step, 1).methods().find(step.selector(2)).isPresent();
      case "setclass" -> receiver(step).map(object -> setClass(object, step)).orElse(null);
      case "isa" -> receiver(step).map(DynObject::isa).orElse(null);
      case "superclass" -> world.dynClass(step, 1).superclass();
      case "classof" -> world.send(world.receiver(step, 1), "class");
      case "responds" -> ask(step, "respondsToSelector:", objc.selector(step.word(2)));
      case "kindof" -> ask(step, "isKindOfClass:", world.dynClass(step, 2));
      case "memberof" -> ask(step, "isMemberOfClass:", world.dynClass(step, 2));
      case "addivar" -> addIvar(step);
      case "hasivar" -> world.dynClass(step, 1).findIvar(step.word(2)).isPresent();
      case "property" ->
        objc.addProperty(world.dynClass(step, 1), Property.dynamic(step.word(2), Object.class));
      case "hasproperty" ->
        objc.findProperty(world.dynClass(step, 1), step.word(2)).isPresent();
      case "protocol" ->
        objc.registerProtocol(Protocol.of(
                step.word(1),
                step.from(2).stream().map(name -> protocol(step, name)).toList(),
                List.of()))
            ? OK
            : null;
      case "adopt" -> objc.addProtocol(world.dynClass(step, 1), protocol(step, step.word(2)));
      case "adopts" -> objc.adopts(world.dynClass(step, 1), protocol(step, step.word(2)));
      case "conforms" -> ask(step, "conformsToProtocol:", protocol(step, step.word(2)));
      case "associate" ->
        ok(() -> receiver(step)
            .ifPresent(object -> object.setAssociated(key(step), World.value(step.word(3)))));
      case "associated" ->
        receiver(step).map(object -> object.getAssociated(key(step))).orElse(null);
      case "kvset" ->
        ok(() -> world.send(
            world.receiver(step, 1), "setValue:forKey:", World.value(step.word(3)), step.word(2)));
      case "kvget" -> world.send(world.receiver(step, 1), "valueForKey:", step.word(2));
      case "observe" ->
        ok(() -> observationsOf(step)
            .push(objc.observe(
                world.object(step, 1),
                step.word(2),
                change -> world.event(
                    "kvo", change.object(), change.key(), change.oldValue(), change.newValue()))));
      case "unobserve" ->
        ok(() -> Optional.ofNullable(observationsOf(step).poll()).ifPresent(Observation::close));
      case "asked" -> hooks.asked(step);
      default -> ok(() -> hooks.add(step));
    };
  }

  private static String ok(Runnable action) {
    action.run();
    return OK;
  }

  private @Nullable String declareClass(Step step) {
    DynClass superclass = world.dynClass(step, 2);
    if (objc.findClass(step.word(1)).isPresent()) {
      return null;
    }
    ClassBuilder builder = ClassBuilder.subclass(superclass, step.word(1));
    step.from(3).forEach(ivar -> builder.ivar(ivar, Object.class));
    builders.put(builder.register(), builder);
    return OK;
  }

  /** Answers the old isa, as Objective-C does, even if that is hidden. */
  private DynClass setClass(DynObject object, Step step) {
    DynClass old = object.isa();
    object.setClass(world.dynClass(step, 2));
    return old;
  }

  /** Only a builder declares fields, and no scenario line holds one that is still open. */
  private boolean addIvar(Step step) {
    Optional<ClassBuilder> builder = Optional.ofNullable(builders.get(world.dynClass(step, 1)));
    try {
      return builder.map(open -> open.ivar(step.word(2), Object.class)).isPresent();
    } catch (IllegalStateException alreadyRegistered) {
      return false;
    }
  }

  private String send(Step step) {
    String selector = step.word(2);
    Object[] arguments = step.from(3).stream().map(World::value).toArray();
    if (arguments.length != World.arity(selector)) {
      throw step.malformed(
          selector + " takes " + World.arity(selector) + " arguments, not " + arguments.length);
    }
    return world.showResult(selector, world.send(world.receiver(step, 1), selector, arguments));
  }

  private boolean ask(Step step, String selector, Object argument) {
    return Boolean.TRUE.equals(world.send(world.receiver(step, 1), selector, argument));
  }

  private Optional<DynObject> receiver(Step step) {
    return Optional.ofNullable(world.receiver(step, 1));
  }

  private Optional<DynMethod> method(Step step, int index) {
    return objc.findMethod(world.side(step, index), step.selector(index + 1));
  }

  private @Nullable String tag(Optional<Implementation> implementation) {
    return implementation.map(bodies::tagOf).orElse(null);
  }

  private Protocol protocol(Step step, String name) {
    return objc.findProtocol(name)
        .orElseThrow(() -> step.malformed("no earlier line declares the protocol " + name));
  }

  private Object key(Step step) {
    return keys.computeIfAbsent(step.word(2), word -> new Object());
  }

  private Deque<Observation> observationsOf(Step step) {
    return observations.computeIfAbsent(
        List.of(world.object(step, 1), step.word(2)), same -> new ArrayDeque<>());
  }
}
