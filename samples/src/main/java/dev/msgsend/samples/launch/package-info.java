/**
 * What every language needs to run from a command line. A language extends
 * {@link dev.msgsend.samples.launch.Launcher} to turn its operands into a
 * {@link dev.msgsend.samples.launch.GuestProgram}, and reads its files through
 * {@link dev.msgsend.samples.launch.SourceFile}.
 */
@NullMarked
package dev.msgsend.samples.launch;

import org.jspecify.annotations.NullMarked;
