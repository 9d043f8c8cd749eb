/** Programs that show the library at work. Each uses the exported API alone. */
@NullMarked
package dev.msgsend.samples;

import org.jspecify.annotations.NullMarked;
