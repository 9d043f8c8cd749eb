/** Races that the thread contract rules on. An outcome that a test does not list is forbidden. */
@NullMarked
package dev.msgsend.stress;

import org.jspecify.annotations.NullMarked;
