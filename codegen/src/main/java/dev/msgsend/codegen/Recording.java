package dev.msgsend.codegen;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Signature;
import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.ir.Origin;
import dev.msgsend.codegen.ir.Routine;
import dev.msgsend.codegen.load.CompilerState;
import dev.msgsend.codegen.record.Draft;
import dev.msgsend.codegen.record.IvarScope;
import dev.msgsend.codegen.record.Recorder;
import dev.msgsend.codegen.specialize.Tiers;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A body as the user gave it. Getting its routine runs the user's lambda.
 *
 * @param functionClass what precedes a function's name in a trace
 * @param layout null for a function
 */
record Recording(
    Settings settings,
    Origin origin,
    @Nullable String functionClass,
    Signature signature,
    @Nullable IvarScope layout,
    Consumer<Body> code)
    implements Supplier<Routine> {
  Recording {
    requireNonNull(signature, "signature");
    requireNonNull(code, "code");
  }

  @Override
  public Routine get() {
    Draft draft = layout == null
        ? Draft.function(origin, functionClass, name(), signature)
        : Draft.method(origin, name(), signature, layout);
    CompilerState state = settings.state();
    Recorder recorder = new Recorder(state.runtime, settings.access(), draft);
    try {
      code.accept(new Body(recorder, draft));
      // A lazy method is linked before it is recorded, so it takes a context in case it needs one.
      return recorder.finish(!state.runtime.options().adaptiveCompilation(), settings.lazy());
    } finally {
      recorder.abandon();
    }
  }

  /** The body, for which no class is generated yet. */
  AdaptiveBody adaptive() {
    Tiers tiers = settings.tiers();
    if (layout != null) {
      tiers.expectWork();
    }

    return settings.lazy()
        ? new AdaptiveBody(
            tiers,
            name(),
            origin.sourceFile(),
            signature,
            layout == null ? null : layout.widest(),
            this)
        : new AdaptiveBody(tiers, get());
  }

  private String name() {
    return requireNonNull(origin.selector());
  }
}
