/**
 * The language-neutral object model. An object's <em>isa</em> is its class; a class is an object
 * too, and its isa is its metaclass. A send looks a {@link dev.msgsend.Selector} up along the
 * ancestors of the receiver's isa, and the language's {@link dev.msgsend.Policy} says what a hit or
 * a miss runs. Start with {@link dev.msgsend.DynRuntime}.
 *
 * <p>Everything here may be used from any thread. Once a change returns, every send that starts
 * later sees it. Nil is Java's {@code null}. Exceptions of methods and hooks pass through
 * unwrapped, checked ones too.
 */
@NullMarked
package dev.msgsend;

import org.jspecify.annotations.NullMarked;
