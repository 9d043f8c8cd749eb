/**
 * Typed variants: Java methods that do what an implementation does, for certain types. Every tier
 * runs the first that fits and has not declined, as a {@link dev.msgsend.variants.Chooser} says. A
 * {@link dev.msgsend.variants.Primitive} is a method that is made of nothing else.
 */
@NullMarked
package dev.msgsend.variants;

import org.jspecify.annotations.NullMarked;
