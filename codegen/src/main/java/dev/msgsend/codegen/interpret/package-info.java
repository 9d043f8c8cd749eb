/**
 * Runs routines with no class generated, and notes what they meet.
 *
 * <p>An {@link dev.msgsend.codegen.interpret.AdaptiveBody} is called through its
 * {@link dev.msgsend.codegen.interpret.Entry}. At first that makes an
 * {@link dev.msgsend.codegen.interpret.Activation} for the
 * {@link dev.msgsend.codegen.interpret.Interpreter}, which fills the body's
 * {@link dev.msgsend.codegen.interpret.Profile}. Once the body is hot, the
 * {@link dev.msgsend.codegen.interpret.Backend} gives it a compiled entry. {@code Tiering} decides
 * when.
 *
 * <p>Compiled code comes back through an {@code Exit}, whose {@code Recipe}s make the values for
 * new activations. {@code Speculation} ends a version when something that it relies on changes.
 * Each site keeps what it has met in a {@code SiteCache}, and {@code Traces} puts the guest's
 * frames in stack traces, for every tier.
 */
@NullMarked
package dev.msgsend.codegen.interpret;

import org.jspecify.annotations.NullMarked;
