package dev.msgsend;

import static java.util.Objects.requireNonNull;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * A method: a cell in one {@link MethodTable} that holds a selector, a signature and an
 * implementation. The cell keeps its identity when the implementation changes, and the change
 * reaches every class that inherits it.
 */
public final class DynMethod {
  /** The method of the same table that a category put this one over. */
  @Nullable
  DynMethod hides;

  /** A racy cache. It is weak, since a binder outlives changes, and may name a subclass. */
  @Nullable
  WeakReference<Binder> binder;

  /** Read it under the runtime's lock, or after a search: a change makes that wait for the lock. */
  Implementation implementation;

  private final MethodTable table;
  private final Selector selector;
  private final boolean arityIsFixed;
  private volatile Signature signature;
  private volatile @Nullable Object attachment;

  DynMethod(
      MethodTable table,
      Selector selector,
      boolean arityIsFixed,
      Signature signature,
      Implementation implementation) {
    this.table = table;
    this.selector = selector;
    this.arityIsFixed = arityIsFixed;
    this.signature = signature;
    this.implementation = implementation;
  }

  /** The selector. */
  public Selector selector() {
    return selector;
  }

  /** The table that holds this method. */
  public MethodTable table() {
    return table;
  }

  /** The parameters and result. */
  public Signature signature() {
    return signature;
  }

  /** The current implementation. */
  public Implementation implementation() {
    synchronized (table.runtime.lock) {
      return implementation;
    }
  }

  /**
   * Changes the implementation, and gives the old one. The method keeps its types, and code that
   * cannot serve them is refused. Where the policy leaves the argument count free, code with other
   * parameters brings its own signature.
   */
  public Implementation setImplementation(Implementation replacement) {
    return change(replacement, true);
  }

  /**
   * Defines the method anew. Only a selector that fixes its own arity holds on to the old types.
   */
  Implementation redefine(Implementation replacement) {
    return change(replacement, arityIsFixed);
  }

  private Implementation change(Implementation replacement, boolean keepTypes) {
    requireNonNull(replacement, "implementation").prepareFor(table.receiverClass());
    synchronized (table.runtime.lock) {
      String refusal = "cannot replace " + this;
      Implementation admitted = table.admit(replacement, refusal);
      Signature newSignature = keepTypes ? signatureWith(admitted, refusal) : admitted.signature();
      Implementation old = implementation;
      table.invalidate(selector);
      implementation = admitted;
      signature = newSignature;
      return old;
    }
  }

  /** Swaps implementations with any other method, in one step: no thread sees half of it. */
  public void exchangeImplementations(DynMethod other) {
    table.runtime.checkOwns(other.table.runtime, other);
    other.implementation().prepareFor(table.receiverClass());
    implementation().prepareFor(other.table.receiverClass());
    synchronized (table.runtime.lock) {
      String refusal = "cannot exchange " + this + " with " + other;
      Implementation mine = table.admit(other.implementation, refusal);
      Implementation theirs = other.table.admit(implementation, refusal);
      Signature mySignature = signatureWith(mine, refusal);
      Signature theirSignature = other.signatureWith(theirs, refusal);
      // Both go first: from then on every send of either waits for the lock, and so for both
      // stores.
      table.invalidate(selector);
      other.table.invalidate(other.selector);
      implementation = mine;
      signature = mySignature;
      other.implementation = theirs;
      other.signature = theirSignature;
    }
  }

  /** Runs this method on {@code self} with no lookup. */
  public @Nullable Object invoke(@Nullable Object self, @Nullable Object... arguments) {
    Implementation code;
    Signature types;
    synchronized (table.runtime.lock) {
      code = implementation;
      types = signature;
    }
    return code.invoke(types, selector, self, arguments);
  }

  /**
   * A closure that runs the current implementation on {@code self}, whatever becomes of this method
   * later.
   */
  public Closure bindTo(@Nullable Object self) {
    Implementation code;
    Signature types;
    synchronized (table.runtime.lock) {
      code = implementation;
      types = signature;
    }
    return Binder.of(this, code, types, selector.runtime().isaOf(self), null).bind(self);
  }

  /**
   * The language's own data about this method, such as its visibility or its mirror object; at
   * first nil.
   */
  public @Nullable Object attachment() {
    return attachment;
  }

  /**
   * Sets the {@link #attachment}. A policy may have read the old one, so sends of this method are
   * linked again.
   */
  public void setAttachment(@Nullable Object data) {
    synchronized (table.runtime.lock) {
      table.invalidate(selector);
      attachment = data;
    }
  }

  DynMethod copyFor(MethodTable destination) {
    Implementation code =
        implementation.home == table ? implementation.writtenIn(destination) : implementation;
    code = destination.admit(code, "cannot add " + destination.describe(selector));
    return new DynMethod(destination, selector, arityIsFixed, signature, code);
  }

  private Signature signatureWith(Implementation code, String refusal) {
    if (!arityIsFixed && !code.signature().parameters.isLike(signature.parameters)) {
      return code.signature();
    }
    code.checkServes(signature, refusal);
    return signature;
  }

  /** Such as {@code -[Account withdraw:]}. */
  @Override
  public String toString() {
    return table.describe(selector);
  }
}
