/**
 * What inline caches, the body compiler and sends to Java need of the runtime beyond its API. It is
 * exported to the compiler's module alone, and may change with any release.
 */
@NullMarked
package dev.msgsend.spi;

import org.jspecify.annotations.NullMarked;
