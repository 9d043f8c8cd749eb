package dev.msgsend;

import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.args.Misfit;
import dev.msgsend.spi.ClassField;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A question to the {@link Policy}: what should this message run for receivers of this class? It is
 * about a class, not one receiver, as the answer serves them all. Use it only until the policy's
 * method returns.
 */
public final class LinkRequest {
  final List<Assumption> assumptions = new ArrayList<>();
  boolean cacheable = true;
  Search search;

  @Nullable
  Signature closureSignature;

  /** Whether the answer may refer to the receiver's Java class, having been told it. */
  boolean toldJavaType;

  final Message message;
  final Answers answers;
  private final DynClass isa;
  private final @Nullable Consumer<String> explanation;

  @SuppressWarnings("this-escape") // The answers only keep the reference.
  LinkRequest(
      Message message, DynClass isa, Search search, @Nullable Consumer<String> explanation) {
    this.message = message;
    this.isa = isa;
    this.search = search;
    this.explanation = explanation;
    this.answers = new Answers(this, message, isa);
  }

  /** The selector sent, with the names and block of the call if it has any. */
  public Selector selector() {
    return message.selector();
  }

  /**
   * The type of the call, receiver first. Every reference type in it is {@code Object}. A spread of
   * more than 120 arguments has none, and throws {@link IllegalArgumentException}.
   */
  public MethodType callType() {
    return message.callType();
  }

  /** How many arguments the call gives, named ones and a block included. */
  public int argumentCount() {
    return message.argumentCount;
  }

  /** The constant that the compiler gave the site, such as "has an implicit receiver". */
  public Optional<Object> tag() {
    return Optional.ofNullable(message.siteTag());
  }

  /** Whether this is a super send. */
  public boolean isSuper() {
    return message.isSuper();
  }

  /**
   * The class whose method makes the call, if the site tells: a super send does, and others may.
   */
  public Optional<DynClass> callingClass() {
    Ancestor caller = message.key.caller;
    return caller == null ? Optional.empty() : Optional.of(caller.owner.visible());
  }

  /**
   * The receiver's isa, which may be hidden. A super send is linked once for all receivers, and
   * gives the caller's class.
   */
  public DynClass isa() {
    return isa;
  }

  /** The {@link #isa}, leaving out hidden classes: the class to name in an error. */
  public DynClass dynClass() {
    return isa.visible();
  }

  /**
   * The class where the search began, leaving out hidden ones. Empty for a super send with nothing
   * above it.
   */
  public Optional<DynClass> startClass() {
    DynClass start = message.startClass(isa);
    return start == null ? Optional.empty() : Optional.of(start.visible());
  }

  /**
   * The exact class of the receiver if that is a plain Java object; empty for nil, dynamic objects
   * and super sends.
   */
  public Optional<Class<?>> javaType() {
    toldJavaType = true;
    return isa.javaKind == null ? Optional.empty() : Optional.ofNullable(isa.javaKind.type());
  }

  /** The method found. Empty on a miss, and for a call of a closure. */
  public Optional<DynMethod> method() {
    return search.method();
  }

  /**
   * The implementation of the method found. However the policy wraps it, its super sends continue
   * after the place where it was found. Throws {@link IllegalStateException} on a miss.
   */
  public Implementation implementation() {
    return answers.found(hit());
  }

  /**
   * The signature of the method found or the closure called. Throws {@link IllegalStateException}
   * on a miss.
   */
  public Signature signature() {
    return closureSignature != null ? closureSignature : hit().signature();
  }

  /**
   * The method found, as a handle of the {@link #callType}, to wrap. Throws
   * {@link IllegalStateException} on a miss.
   */
  public MethodHandle handle() {
    return handleFor(message);
  }

  /**
   * The method found, as a handle that takes the receiver and {@code count} objects. Throws
   * {@link IllegalStateException} on a miss, or if the method cannot take that many.
   */
  public MethodHandle handle(int count) {
    return handleFor(selector().message(count));
  }

  private MethodHandle handleFor(Message call) {
    if (signature().parameters.misfit(selector().shape, call.argumentCount) != null) {
      throw new IllegalStateException(this + " takes " + signature().parameters.describeCounts()
          + ", not " + call.argumentCount);
    }
    return answers.found(hit(), call).handle();
  }

  /** Why the call does not fit the {@link #signature}. Empty if it does, and on a miss. */
  public Optional<Mismatch> mismatch() {
    Misfit misfit = search.hit == null && closureSignature == null
        ? null
        : signature().parameters.misfit(selector().shape, argumentCount());
    return misfit == null
        ? Optional.empty()
        : Optional.of(new Mismatch(Mismatch.Kind.valueOf(misfit.kind().name()), misfit.name()));
  }

  /**
   * An answer for {@link Policy#wrongCount}: the method found, with spare positional arguments
   * dropped and {@code filler} for missing ones. It costs what a hit does. Throws
   * {@link IllegalStateException} on a miss.
   */
  public Implementation padded(@Nullable Object filler) {
    return closureSignature != null
        ? answers.paddedClosure(closureSignature, filler)
        : answers.padded(hit(), filler);
  }

  /**
   * An answer that is what a send of {@code selector} to the same receiver runs, with the
   * {@code leading} constants in front of this call's arguments. Names, block and tag carry over.
   * It costs what a hit does, and is how a miss reaches a method such as {@code method_missing}.
   */
  public Implementation sendInstead(Selector selector, @Nullable Object... leading) {
    selector().runtime().checkOwns(selector.runtime(), selector);
    return answers.sendInstead(selector, leading);
  }

  /**
   * An answer that gives the method found as a closure, bound to the receiver, and ignores any
   * arguments. The closure keeps that code and its place for super sends, and a site that calls it
   * inlines it. Throws {@link IllegalStateException} on a miss.
   */
  public Implementation binder() {
    Search.Hit hit = hit();
    Binder binder =
        Binder.of(hit.method(), hit.implementation(), hit.signature(), isa, hit.ancestor());
    Signature none = Signature.objects(0);
    Implementation code = new Implementation(binder, none);
    if (argumentCount() == 0) {
      return answers.ready(message.sharedTarget(code, none, null));
    }
    ArgumentPlan noArguments = new ArgumentPlan(selector().shape, argumentCount(), List.of());
    return answers.ready(new Target(message.key, code, none, null, noArguments));
  }

  /**
   * An answer for a receiver that is a class. It makes an instance, sends it {@code initializer}
   * with the call's arguments, and gives the instance. A class with no such method counts as having
   * one that takes no arguments and does nothing. A site inlines all of it.
   */
  public Implementation constructor(Selector initializer) {
    selector().runtime().checkOwns(initializer.runtime(), initializer);
    return new BuiltInCode.Construction(message, initializer).asImplementation();
  }

  /**
   * An answer that gives a class attribute: the {@linkplain DynField field} with the selector's
   * name of the receiver's class, or of its nearest ancestor that has one. A receiver that is a
   * class starts at itself. Empty if there is none, or if an instance method of that name is
   * nearer. Sites take it as they take a {@link Global}.
   */
  public Optional<Implementation> classField() {
    DynClass described = dynClass().describedClass().orElse(null);
    ClassField field =
        ClassFields.inherited(described != null ? described : isa, selector(), assumptions);
    return field == null
        ? Optional.empty()
        : Optional.of(new BuiltInCode.OfClass(message.key, field).asImplementation());
  }

  /**
   * An answer for a send that reads the receiver's field with the selector's name, as guest code
   * would, and calls its value with the arguments. It is how a send reaches a static method or a
   * module's function, and a site inlines it.
   */
  public Implementation callField() {
    DynRuntime runtime = selector().runtime();
    Message read = Message.fieldRead(runtime, selector().name(), Object.class);
    Selector shaped = runtime.selector(Selector.CALL).shapedLike(selector());
    Message call = message.key.isLong()
        ? shaped.message(argumentCount())
        : Message.of(shaped, callType().changeParameterType(0, Object.class));
    return new BuiltInCode.Reading(message.key, read, call).asImplementation();
  }

  /**
   * What Java would answer if no method had been found, for a policy that lets a Java object's
   * member outrank some method. Empty if the receiver has no such member.
   */
  public Optional<Implementation> javaMember() {
    return isa.runtime().javaClasses.link(this);
  }

  /**
   * Looks another selector up from the receiver's isa, and makes the answer depend on what is found
   * or not.
   */
  public Optional<DynMethod> find(Selector selector) {
    return find(isa, selector);
  }

  /** Like {@link #find(Selector)}, but from any class, such as the receiver's metaclass. */
  public Optional<DynMethod> find(DynClass start, Selector selector) {
    selector().runtime().checkOwns(start);
    selector().runtime().checkOwns(selector.runtime(), selector);
    Search other = Search.run(start, selector, null, null);
    assumptions.addAll(other.assumptions);
    // Tables know their searches by selector, weakly. Were this one collected, a method added under
    // its name would invalidate nothing.
    assumptions.add(Assumption.keeping(selector.runtime().lock, selector.plain()));
    return other.method();
  }

  /**
   * Keeps the answer no longer than {@code assumption} holds. Take the assumption before reading
   * what it protects.
   */
  public void dependOn(Assumption assumption) {
    if (!assumption.belongsTo(selector().runtime())) {
      throw new IllegalArgumentException("the assumption belongs to another runtime");
    }
    assumptions.add(assumption);
  }

  /** Uses the answer for this one send. */
  public void doNotCache() {
    cacheable = false;
  }

  /**
   * Where to tell the policy's steps, when the send is being {@linkplain DynRuntime#explain
   * explained}. Such an answer is not cached.
   */
  public Optional<Consumer<String>> explanation() {
    return Optional.ofNullable(explanation);
  }

  /** Fits the policy's answer to the call. */
  Target target(Implementation answer) {
    return answers.target(answer);
  }

  private Search.Hit hit() {
    if (search.hit == null) {
      throw new IllegalStateException("no method was found for " + this);
    }
    return search.hit;
  }

  /** Such as {@code -[Account withdraw:]}. */
  @Override
  public String toString() {
    return isa.visible().describe(selector());
  }
}
