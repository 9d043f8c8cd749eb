package dev.msgsend.codegen;

import dev.msgsend.DynRuntime;
import dev.msgsend.Selector;
import dev.msgsend.Signature;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Code that is compiled together: a declared class or one standalone body, with its closures. */
final class Unit {
  final DynRuntime runtime;
  final Workshop workshop;
  final CodeLoader loader;
  Lookup access = MethodHandles.publicLookup();

  @Nullable
  String sourceFile;

  /** The last place where the user wrote bytecode, which takes the blame if it is invalid. */
  @Nullable
  Routine handWritten;

  int handWrittenLine;

  private final Map<Routine, ClosureClass> closures = new HashMap<>();
  private final Deque<ClosureClass> unwritten = new ArrayDeque<>();

  private Unit(DynRuntime runtime, boolean throwaway) {
    this.runtime = runtime;
    this.workshop = runtime.service(Workshop.class, Workshop::new);
    this.loader = throwaway ? workshop.newLoader() : workshop.sharedLoader;
  }

  static Unit shared(DynRuntime runtime) {
    return new Unit(runtime, false);
  }

  static Unit throwaway(DynRuntime runtime) {
    return new Unit(runtime, true);
  }

  /** The signature of a method that states none. */
  static Signature defaultSignature(DynRuntime runtime, String selector) {
    return Signature.objects(runtime.selector(selector).arity().orElse(0));
  }

  /** The runtime has one rule for all names, which it applies when it interns a selector. */
  Selector checkName(Origin origin, int line, String kind, String name) {
    try {
      return runtime.selector(Objects.requireNonNull(name, kind));
    } catch (IllegalArgumentException e) {
      throw origin.error(
          line, String.valueOf(e.getMessage()).replace("a selector", "the " + kind), e);
    }
  }

  /** Refuses a method whose signature contradicts what the language reads from its selector. */
  void checkArity(Origin origin, String name, Signature signature) {
    Selector selector = runtime.selector(name);
    int fixed = selector.arity().orElse(-1);
    if (fixed >= 0 && !signature.accepts(fixed)) {
      throw origin.error(
          0,
          "the selector takes " + Recorder.count(fixed, "argument")
              + ", which does not fit the signature " + signature);
    }
  }

  /** Runs the user's code to fill the routine, and prepares it for emitting. */
  Routine record(Routine routine, Consumer<Body> code) {
    new Recorder(this, routine).control.routine(routine, code);
    Liveness.analyze(routine);
    Folding.apply(routine);
    return routine;
  }

  /** The class of a closure. It is written later, so that nesting costs no stack. */
  ClosureClass closureClass(Routine routine, String prefix) {
    ClosureClass closure = closures.get(routine);
    if (closure == null) {
      closure = new ClosureClass(this, routine, prefix + "$" + routine.name, prefix);
      closures.put(routine, closure);
      unwritten.add(closure);
    }
    return closure;
  }

  /** Writes the remaining classes, and only then hands them all to the loader. */
  void finish(List<ClassFile> written) {
    List<ClassFile> files = new ArrayList<>(written);
    while (!unwritten.isEmpty()) {
      files.add(unwritten.remove().write());
    }
    List<byte[]> contents = files.stream().map(ClassFile::toBytes).toList();
    for (int i = 0; i < files.size(); i++) {
      workshop.dump(files.get(i).name, contents.get(i));
    }
    for (int i = 0; i < files.size(); i++) {
      loader.offer(files.get(i).name, contents.get(i), files.get(i).constants());
    }
    if (handWritten != null) {
      try {
        files.forEach(file -> loader.initialize(file.name));
      } catch (VerifyError | ClassFormatError e) {
        throw blameHandWritten(handWritten, e);
      }
    }
  }

  BuildException blameHandWritten(Routine routine, Throwable cause) {
    return routine.origin.error(
        handWrittenLine, "the instructions given to asm are not valid: " + cause, cause);
  }
}
