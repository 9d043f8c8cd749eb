/**
 * Dynamic objects in Java's hands. A <em>view</em> shows any object as a Java interface; a
 * <em>peer</em> is the one instance of a Java subclass that an object has when its class extends a
 * Java class. Both turn Java calls into sends, and both are the object again when they come back.
 * Start with {@link dev.msgsend.bridge.JavaBridge}.
 */
@NullMarked
package dev.msgsend.bridge;

import org.jspecify.annotations.NullMarked;
