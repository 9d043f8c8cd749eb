package dev.msgsend.tools;

import static dev.msgsend.DynRuntime.ABSENT;

import dev.msgsend.DynArray;
import dev.msgsend.DynObject;
import dev.msgsend.Ivar;
import dev.msgsend.codegen.LiveFrame;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import org.eclipse.lsp4j.debug.EvaluateResponse;
import org.eclipse.lsp4j.debug.Scope;
import org.eclipse.lsp4j.debug.ScopesResponse;
import org.eclipse.lsp4j.debug.SetVariableResponse;
import org.eclipse.lsp4j.debug.StackFrame;
import org.eclipse.lsp4j.debug.StackTraceResponse;
import org.eclipse.lsp4j.debug.Variable;
import org.eclipse.lsp4j.debug.VariablesArguments;
import org.eclipse.lsp4j.debug.VariablesArgumentsFilter;
import org.eclipse.lsp4j.debug.VariablesResponse;
import org.jspecify.annotations.Nullable;

/** Shows the frames and values of suspended threads, under numbers that last until they go on. */
final class Inspector {
  private static final int MAX_TEXT = 10_000;

  /** For a client that does not ask for a long array in pages. */
  private static final int MAX_ELEMENTS = 10_000;

  private record Handle(Suspension owner, Object target) {}

  /** The locals of a frame, or what it has captured. */
  private record Variables(Frame frame, Map<String, @Nullable Object> values) {}

  private final Client client;
  private final Sources sources;
  private final Debuggee program;
  private final Map<Integer, Handle> handles = new ConcurrentHashMap<>();
  private final AtomicInteger numbers = new AtomicInteger();

  Inspector(Client client, Sources sources, Debuggee program) {
    this.client = client;
    this.sources = sources;
    this.program = program;
  }

  /** Forgets the numbers of a thread that goes on. */
  void forget(Suspension ended) {
    ended.isResumed = true;
    var unused = ended.ask(() -> handles.values().removeIf(handle -> handle.owner == ended));
  }

  private int number(Suspension owner, Object target) {
    int number = numbers.incrementAndGet();
    handles.put(number, new Handle(owner, target));
    return number;
  }

  private <T> CompletableFuture<T> about(
      int number, boolean isFrame, BiFunction<Suspension, Object, T> question) {
    Handle handle = handles.get(number);
    if (handle == null || handle.owner.isResumed || (handle.target instanceof Frame) != isFrame) {
      throw new BadRequest(
          "no stopped thread has the " + (isFrame ? "frame " : "variables reference ") + number);
    }
    return handle.owner.ask(() -> question.apply(handle.owner, handle.target));
  }

  CompletableFuture<StackTraceResponse> stackTrace(
      Suspension stop, @Nullable Integer start, @Nullable Integer levels) {
    return stop.ask(() -> {
      StackTraceResponse response = new StackTraceResponse();
      response.setTotalFrames(stop.frames().size());
      response.setStackFrames(stop.frames().stream()
          .skip(start(start))
          .limit(count(levels, Integer.MAX_VALUE))
          .map(frame -> describe(stop, frame))
          .toArray(StackFrame[]::new));
      return response;
    });
  }

  private static int start(@Nullable Integer given) {
    return given == null ? 0 : Math.max(0, given);
  }

  private static int count(@Nullable Integer given, int all) {
    return given == null || given <= 0 ? all : given;
  }

  private StackFrame describe(Suspension stop, Frame frame) {
    StackFrame shown = new StackFrame();
    shown.setId(number(stop, frame));
    shown.setName(Names.of(frame.position()));
    frame.position().file().ifPresent(file -> {
      shown.setSource(sources.describe(file));
      frame.position().line().ifPresent(line -> shown.setLine(client.toClient(line)));
      shown.setColumn(client.firstColumn);
    });
    return shown;
  }

  CompletableFuture<ScopesResponse> scopes(int frameId) {
    return about(frameId, true, (stop, target) -> {
      Frame frame = (Frame) target;
      boolean isKnown = frame.live() != null && !frame.live().isCompiled();
      List<Scope> scopes = new ArrayList<>();
      scopes.add(scope(
          stop,
          isKnown ? "Locals" : "Locals (unavailable in compiled code)",
          frame,
          frame.locals()));
      scopes.get(0).setPresentationHint("locals");
      if (!frame.captured().isEmpty()) {
        scopes.add(scope(stop, "Captured", frame, frame.captured()));
      }
      ScopesResponse response = new ScopesResponse();
      response.setScopes(scopes.toArray(new Scope[0]));
      return response;
    });
  }

  private Scope scope(
      Suspension stop, String name, Frame frame, Map<String, @Nullable Object> values) {
    Scope scope = new Scope();
    scope.setName(name);
    scope.setVariablesReference(number(stop, new Variables(frame, values)));
    return scope;
  }

  CompletableFuture<VariablesResponse> variables(VariablesArguments request) {
    return about(request.getVariablesReference(), false, (stop, target) -> {
      int start = start(request.getStart());
      List<Variable> all = new ArrayList<>();
      if (request.getFilter() != VariablesArgumentsFilter.INDEXED) {
        named(target).entrySet().stream()
            .skip(start)
            .limit(count(request.getCount(), Integer.MAX_VALUE))
            .forEach(each -> all.add(describe(stop, each.getKey(), each.getValue())));
      }
      if (request.getFilter() != VariablesArgumentsFilter.NAMED) {
        long end = Math.min(length(target), (long) start + count(request.getCount(), MAX_ELEMENTS));
        for (int i = start; i < end; i++) {
          all.add(describe(stop, "[" + i + "]", element(target, i)));
        }
      }
      VariablesResponse response = new VariablesResponse();
      response.setVariables(all.toArray(new Variable[0]));
      return response;
    });
  }

  private Variable describe(Suspension stop, String name, @Nullable Object value) {
    Variable variable = new Variable();
    variable.setName(name);
    variable.setValue(show(value));
    if (value != null && (length(value) > 0 || !named(value).isEmpty())) {
      variable.setVariablesReference(number(stop, value));
      variable.setIndexedVariables(length(value) > 0 ? length(value) : null);
    }
    return variable;
  }

  private String show(@Nullable Object value) {
    try {
      String text = value == ABSENT ? "<unavailable>" : Objects.toString(program.show(value));
      return text.length() > MAX_TEXT ? text.substring(0, MAX_TEXT) + "..." : text;
    } catch (RuntimeException | StackOverflowError e) {
      return "<cannot be shown: " + e + ">";
    }
  }

  /** The variables of a scope, or the ivars and fields of an object. */
  private static Map<String, @Nullable Object> named(@Nullable Object target) {
    if (target instanceof Variables scope) {
      return scope.values;
    }
    Map<String, @Nullable Object> parts = new LinkedHashMap<>();
    if (target instanceof DynObject object) {
      for (Ivar ivar : object.dynClass().ivars()) {
        parts.put(ivar.name(), ivar.get(object));
      }
      object.fieldNames().forEach(name -> parts.put(name, object.getField(name)));
    }
    return parts;
  }

  private static int length(Object value) {
    if (value instanceof DynArray array) {
      return array.length();
    }
    return value instanceof List<?> list
        ? list.size()
        : value.getClass().isArray() ? Array.getLength(value) : 0;
  }

  private static @Nullable Object element(Object value, int index) {
    if (value instanceof DynArray array) {
      return array.get(index);
    }
    return value instanceof List<?> list ? list.get(index) : Array.get(value, index);
  }

  CompletableFuture<SetVariableResponse> set(int reference, String name, String text) {
    return about(reference, false, (stop, target) -> {
      Map<String, @Nullable Object> parts = named(target);
      if (!parts.containsKey(name)) {
        throw new BadRequest("there is no variable, ivar or field named '" + name + "' here");
      }
      Object value = Literals.parse(text, parts.get(name));
      try {
        assign(target, name, value);
      } catch (IllegalArgumentException | IllegalStateException | ClassCastException refused) {
        throw new BadRequest(String.valueOf(refused.getMessage()));
      }
      parts.put(name, value);
      SetVariableResponse response = new SetVariableResponse();
      response.setValue(show(value));
      return response;
    });
  }

  private static void assign(Object target, String name, @Nullable Object value) {
    if (target instanceof Variables scope) {
      LiveFrame live = Objects.requireNonNull(scope.frame.live());
      live.set(name, value);
    } else if (((DynObject) target).getField(name) != ABSENT) {
      ((DynObject) target).setField(name, value);
    } else {
      ((DynObject) target).setIvar(name, value);
    }
  }

  /** Looks up a variable, an ivar of self or a global, and then each name after a dot. */
  CompletableFuture<EvaluateResponse> evaluate(int frameId, String expression) {
    return about(frameId, true, (stop, target) -> {
      Frame frame = (Frame) target;
      Map<String, @Nullable Object> visible = named(frame.locals().get("self"));
      visible.putAll(frame.captured());
      visible.putAll(frame.locals());
      String[] names = expression.strip().split("\\.", -1);
      Object global = names[0].isEmpty() || visible.containsKey(names[0])
          ? ABSENT
          : program.runtime().global(names[0]).get();
      if (global != ABSENT) {
        visible.put(names[0], global);
      }
      Object value = null;
      for (String name : names) {
        if (!visible.containsKey(name)) {
          throw new BadRequest(
              "'" + name + "' is not a variable, a field or a global; only names can be evaluated");
        }
        value = visible.get(name);
        visible = named(value);
      }
      Variable shown = describe(stop, expression, value);
      EvaluateResponse response = new EvaluateResponse();
      response.setResult(shown.getValue());
      response.setVariablesReference(shown.getVariablesReference());
      response.setIndexedVariables(shown.getIndexedVariables());
      return response;
    });
  }
}
