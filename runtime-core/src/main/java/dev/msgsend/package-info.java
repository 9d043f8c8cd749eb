/**
 * The language-neutral object model. An object's <em>isa</em> is its class; a class is an object
 * too, and its isa is its metaclass. A send looks a {@link dev.msgsend.Selector} up along the
 * ancestors of the receiver's isa, and the language's {@link dev.msgsend.Policy} says what a hit or
 * a miss runs. Start with {@link dev.msgsend.DynRuntime}.
 *
 * <p>Everything here may be used from any thread. Once a change returns, every send that starts
 * later sees it. Nil is Java's {@code null}. Exceptions of methods and hooks pass through
 * unwrapped, checked ones too.
 *
 * <h2>A map of the source</h2>
 *
 * <p>Each group begins with the file to read first. To follow a send, read {@code Message},
 * {@code MethodCache}, {@code Linker} and {@code Target}, in that order.
 *
 * <dl>
 *   <dt>The runtime
 *   <dd>{@code DynRuntime RuntimeOptions Global Globals EarlyClasses}
 *   <dt>Objects, and what a single one can have
 *   <dd>{@code DynObject DynObjects Layers Prototypes ExactClass}
 *   <dt>Lists and dictionaries for a language's own
 *   <dd>{@code DynArray DynMap Views}
 *   <dt>Classes and their ivars
 *   <dd>{@code DynClass ClassDraft Storage Ivar IvarTable IvarAccess IvarHistory Reloading}
 *   <dt>The list of ancestors
 *   <dd>{@code Ancestry Ancestor Inclusions}
 *   <dt>Methods, and the kinds of code that they run
 *   <dd>{@code MethodTable DynMethod Implementation Signature Lambda Call LambdaCode HandleCode
 *       Primitives BuiltInCode}
 *   <dt>Where a running method stands, for its super sends
 *   <dd>{@code MethodContext MixinContext MixinContextTemplate}
 *   <dt>What is sent
 *   <dd>{@code Selector Message MessageKey Binding}
 *   <dt>The slow path: finding a method and asking the policy
 *   <dd>{@code Linker Search Policy OpenPolicy LinkRequest Answers Mismatch
 *       UnrecognizedSelectorException}
 *   <dt>What a send runs, and where that is cached
 *   <dd>{@code Target MethodCache Marks Assumption}
 *   <dt>What a megamorphic site runs
 *   <dd>{@code Dispatcher}
 *   <dt>Closures and calls
 *   <dd>{@code Closure ClosureCall Home BoundMethod Binder}
 *   <dt>Where fields are held
 *   <dd>{@code Fields DynField FieldProfile Forecast FieldNames ClassFields spi.InlineObject}
 *   <dt>Java objects as receivers, and dynamic objects in Java
 *   <dd>{@code JavaClasses JavaKind StandIn JavaSelectors}
 *   <dt>What inline caches and the body compiler see, through {@code spi}
 *   <dd>{@code ModelInternals}
 * </dl>
 */
@NullMarked
package dev.msgsend;

import org.jspecify.annotations.NullMarked;
