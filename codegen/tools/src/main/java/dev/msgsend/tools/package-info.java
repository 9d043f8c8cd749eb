/**
 * Tools for any language on msgsend: a {@link dev.msgsend.tools.DebugAdapter}, line
 * {@link dev.msgsend.tools.Coverage} and a {@link dev.msgsend.tools.Profiler}. They use only the
 * exported API, above all {@link dev.msgsend.codegen.ToolHook}.
 */
@NullMarked
package dev.msgsend.tools;

import org.jspecify.annotations.NullMarked;
