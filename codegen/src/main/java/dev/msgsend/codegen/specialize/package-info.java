/**
 * Rewrites a hot routine for what its profile has seen, as another routine for the same emitter.
 *
 * <p>The specializer <em>walks</em> the routine as the interpreter would run it, but on
 * {@code Known}s: what can be known of each value before the program runs. An instruction that this
 * decides is dropped, and any other is written out. Where the profile suggests more than is known,
 * it writes a <em>guard</em> that checks the guess and otherwise <em>exits</em> to the interpreter.
 * Inlining a call is just walking the callee. Closures, cells, homes and new open objects start out
 * <em>virtual</em>: they exist only in the walk, and in the recipes of exits.
 *
 * <p>The walk is hopeful. When it finds that a virtual object is needed after all (it
 * <em>escapes</em>), or that a loop changes a value, it notes that in its {@code Lessons} and
 * starts again.
 *
 * <p>A guard is <em>written</em> only if its outcome is not known. So many checks come in pairs: a
 * question that answers true, false or null for unknown, and a {@code require} method that writes
 * the guard and goes on along the path where it holds.
 *
 * <ul>
 *   <li>{@code Tiers} is the way in. {@code Specializer} repeats the walk until it is good and
 *       within its {@code Budget}, which counts {@code HelperBytes} too, and {@code Generalization}
 *       is what remains when guessing has to stop.
 *   <li>{@code Walk} is the cursor, with its {@code Frame} and {@code State}. {@code Junction} and
 *       {@code Loop} join states where paths meet.
 *   <li>{@code Control}, {@code Computations}, {@code Memory}, {@code Ivars}, {@code Aggregates}
 *       and {@code CaseWriter} each take some kinds of instruction. {@code Inlining},
 *       {@code VariantCalls} and {@code Instances} are what a send may become, as
 *       {@code InliningPolicy} allows. {@code Slots} is for open objects, and {@code Fusion} for
 *       generators.
 *   <li>{@code TypeGuards} writes the guesses, and {@code Exits} with {@code SaveTree} the ways
 *       out.
 *   <li>If the runtime tracks its sites, {@code Remarks} words what the walk could not make fast,
 *       and {@code RemarkLog} keeps that for reports.
 * </ul>
 */
@NullMarked
package dev.msgsend.codegen.specialize;

import org.jspecify.annotations.NullMarked;
