/**
 * Objective-C's rules as a policy on the model: a root class, sends to nil, {@code +initialize},
 * the forwarding chain, protocols, properties, categories, and key-value coding and observing.
 * Start with {@link dev.msgsend.objc.ObjcRuntime}.
 *
 * <p>In the source, {@code ObjcPolicy} hands each question of the model to the class that has the
 * rule:
 *
 * <ul>
 *   <li>A send that misses: {@code Resolution}, then {@code Forwarding} and {@code InvocationSite}.
 *       A {@code Route} is how far the message has come.
 *   <li>The root's methods: {@code RootMethods} declares them, group by group. {@code Shortcuts}
 *       links some of them for one class, and {@code JavaReceivers} for Java objects.
 *   <li>Keys: {@code KeyReading} and {@code KeyWriting} for one key, each a {@code Question} to the
 *       method cache; {@code KeyPath} for several; {@code JavaKeys} and {@code Elements} for Java
 *       objects and collections.
 *   <li>Observing: {@code Subscriptions} draws the picture, {@code Announcement} tells of a change,
 *       {@code Dependencies} follows paths, and {@code ObservedSetter} is the hot path.
 * </ul>
 */
@NullMarked
package dev.msgsend.objc;

import org.jspecify.annotations.NullMarked;
