package dev.msgsend.codegen.interpret;

import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.load.CompilerState;
import org.jspecify.annotations.Nullable;

/** Compiles the bodies of one runtime. */
public interface Backend {
  /** What the compiler keeps for the runtime. */
  CompilerState state();

  /**
   * Compiles the body, to be entered by a call or else at the start of a loop.
   *
   * @param loop the loop's position, or {@link Instruction#NONE}
   * @param speculate whether the code may rest on the profile
   * @param probation what general code tells of its use, unless it is for good
   */
  Entry compile(AdaptiveBody body, int loop, boolean speculate, @Nullable Probation probation);

  /**
   * Learns that the guest has a class, a method or a loop, so that something may soon be compiled.
   */
  void expectWork();

  /** Learns of a new body, which is ready to run. */
  void declared(AdaptiveBody body);

  /** What hears the bodies run, if a tool is attached. */
  @Nullable
  Watcher watcher();
}
