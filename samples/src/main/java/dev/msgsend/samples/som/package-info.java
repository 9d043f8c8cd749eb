/**
 * SOM, a small Smalltalk, in adaptive mode. It has no interpreter, dispatch, cache or closure
 * machinery of its own.
 *
 * <p>Read it in the order that a program runs. {@code Universe} makes the runtime and binds Java
 * types to SOM's classes, and {@code SomPolicy} says what a send means. {@code Loader} takes a file
 * through {@code Parser} to a class builder. {@code MethodCompiler} writes each body, and leaves
 * conditionals and loops to {@code Inliner}. The primitives are Java methods with typed overloads;
 * {@code PrimitiveTable} finds them.
 */
@NullMarked
package dev.msgsend.samples.som;

import org.jspecify.annotations.NullMarked;
