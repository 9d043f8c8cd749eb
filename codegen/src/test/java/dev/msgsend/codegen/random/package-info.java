/**
 * Tests the compiler on programs that nobody wrote. A seed gives a group of {@code Program}s. The
 * {@code Translator} makes them the methods of a {@code World}, under some {@code Setup}, and the
 * {@code Evaluator} says in plain Java what they mean. A {@code Trial} compares the two, and
 * {@code Search} shrinks a group that fails. {@code Disruptions} runs the same programs into stack
 * overflows, stops and collections, while an {@code Audit} watches.
 */
package dev.msgsend.codegen.random;
