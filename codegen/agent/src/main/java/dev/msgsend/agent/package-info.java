/**
 * Swizzles Java classes that know nothing of this library. Start with
 * {@link dev.msgsend.agent.OpenMethods}.
 *
 * <p>{@code Candidates} finds the methods that some names mean, or refuses them. The {@code Weaver}
 * heads each with a {@code Prologue}: if a guard is true, send; else run the old body in place. The
 * two sites are in a {@code Door}, beside the class. An {@code OpenMethod} points them at a dynamic
 * class, and keeps the guard false while nobody has changed the method. To proceed, a patch calls
 * the Java method again, with a {@code Mark} on the thread that makes the guard false once.
 */
@NullMarked
package dev.msgsend.agent;

import org.jspecify.annotations.NullMarked;
