package dev.msgsend.codegen;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynRuntime;
import dev.msgsend.Signature;
import dev.msgsend.codegen.ir.Origin;
import dev.msgsend.codegen.load.CompilerState;
import dev.msgsend.codegen.record.Recorder;
import dev.msgsend.codegen.specialize.Tiers;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import org.jspecify.annotations.Nullable;

/** What a builder or a compiler has been told about the bodies to come. */
record Settings(CompilerState state, @Nullable String sourceFile, Lookup access, boolean lazy) {
  static Settings of(DynRuntime runtime) {
    return new Settings(
        CompilerState.of(requireNonNull(runtime, "runtime")),
        null,
        MethodHandles.publicLookup(),
        false);
  }

  Settings withSourceFile(String fileName) {
    return new Settings(state, requireNonNull(fileName, "fileName"), access, lazy);
  }

  Settings withAccess(Lookup lookup) {
    return new Settings(state, sourceFile, requireNonNull(lookup, "lookup"), lazy);
  }

  Settings withLazy() {
    return new Settings(state, sourceFile, access, true);
  }

  Tiers tiers() {
    Tiers tiers = Tiers.of(state);
    tiers.rehearsal = Rehearsal.INSTANCE;
    return tiers;
  }

  /** Whether a body gets its bytecode later, if at all. */
  boolean defers() {
    return lazy || state.isWatched || state.runtime.options().adaptiveCompilation();
  }

  Origin origin(@Nullable String className, boolean classSide, @Nullable String selector) {
    return new Origin(new BuildException.Maker(), className, classSide, selector, sourceFile);
  }

  /** The signature of a method that states none. */
  Signature defaultSignature(String selector) {
    return Signature.objects(state.runtime.selector(selector).arity().orElse(0));
  }

  /** Refuses a method whose signature contradicts what the language reads from its selector. */
  void checkArity(Origin origin, String selector, Signature signature) {
    int fixed = state.runtime.selector(selector).arity().orElse(-1);
    if (fixed >= 0 && !signature.accepts(fixed)) {
      throw origin.error(
          0,
          "the selector takes " + Recorder.count(fixed, "argument")
              + ", which does not fit the signature " + signature);
    }
  }
}
