/**
 * Objective-C's rules as a policy on the model: a root class, sends to nil, {@code +initialize},
 * the forwarding chain, protocols, properties, categories, and key-value coding and observing.
 * Start with {@link dev.msgsend.objc.ObjcRuntime}.
 */
@NullMarked
package dev.msgsend.objc;

import org.jspecify.annotations.NullMarked;
