/**
 * Typed variants: Java methods that do what an implementation does, for certain types. Every tier
 * runs the first that fits and has not declined, as a {@link dev.msgsend.variants.Chooser} says.
 */
@NullMarked
package dev.msgsend.variants;

import org.jspecify.annotations.NullMarked;
