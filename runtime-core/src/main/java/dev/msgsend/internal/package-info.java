/** Plumbing over the JDK. It is not exported, and knows nothing of the object model. */
@NullMarked
package dev.msgsend.internal;

import org.jspecify.annotations.NullMarked;
