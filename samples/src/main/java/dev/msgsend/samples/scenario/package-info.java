/** Runs scenario files, which hold what real Objective-C runtimes did, through the exported API. */
@NullMarked
package dev.msgsend.samples.scenario;

import org.jspecify.annotations.NullMarked;
