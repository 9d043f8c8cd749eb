package dev.msgsend.codegen.record;

import dev.msgsend.Closure;
import dev.msgsend.Signature;
import dev.msgsend.codegen.ir.Origin;
import dev.msgsend.codegen.support.Position;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A method, a function or a closure while it is being recorded. */
public final class Draft {
  final Origin origin;
  final String name;
  final Signature signature;
  final Scope scope = new Scope(this);
  final Region label;
  final Local thisClosure = new Local(Closure.class, scope, null);
  final List<Local> arguments = new ArrayList<>();
  final List<Step> steps = new ArrayList<>();

  /** The draft that a non-local return leaves. */
  final Draft home;

  /** The self in scope: this draft's, an enclosing method's, or none. */
  final @Nullable Receiver receiver;

  /** The locals of enclosing drafts that it uses; filled by {@link Usage}. */
  final Set<Local> captures = new LinkedHashSet<>();

  Position position;
  boolean isClosure = true;
  boolean isGenerator;
  boolean hasAttempts;

  /** Whether a line has been given since its last step. */
  boolean hasNewLine;

  private Draft(
      Origin origin,
      String name,
      Position position,
      Signature signature,
      @Nullable Draft home,
      @Nullable Receiver enclosing,
      @Nullable IvarScope layout) {
    this.origin = origin;
    this.name = name;
    this.position = position;
    this.signature = signature;
    this.home = home == null ? this : home;
    this.label =
        new Region(Region.Kind.LABEL, scope, null, new Local(signature.resultType(), scope, null));
    for (Class<?> type : signature.parameterTypes()) {
      arguments.add(new Local(type, scope, null));
    }
    this.receiver = layout == null ? enclosing : new Receiver(scope, layout);
  }

  public static Draft method(
      Origin origin, String selector, Signature signature, IvarScope layout) {
    String className = origin.classSide() ? origin.className() + " class" : origin.className();
    Position position = new Position(className, selector, false, origin.sourceFile(), 0, null);
    Draft draft = new Draft(origin, selector, position, signature, null, null, layout);
    draft.isClosure = false;
    return draft;
  }

  public static Draft function(
      Origin origin, @Nullable String className, String name, Signature signature) {
    Position position = new Position(className, name, false, origin.sourceFile(), 0, null);
    return new Draft(origin, name, position, signature, null, null, null);
  }

  /** A closure that shares this draft's self and home. */
  public Draft nestedClosure(Signature inner) {
    return new Draft(origin, "closure", named(position.name(), true), inner, home, receiver, null);
  }

  /** A closure that shares this draft's self, and is a home. */
  public Draft nestedFunction(String innerName, Signature inner) {
    return new Draft(origin, innerName, named(innerName, false), inner, null, receiver, null);
  }

  /** A closure with a self and a home of its own. */
  public Draft nestedMethod(String innerName, Signature inner) {
    return new Draft(
        origin, innerName, named(innerName, false), inner, null, null, IvarScope.unknown());
  }

  /** A function that can yield. Its one parameter is for the generator that resumes it. */
  public Draft nestedGenerator(String innerName) {
    Draft draft = nestedFunction(innerName, Signature.objects(1));
    draft.isGenerator = true;
    return draft;
  }

  private Position named(String frameName, boolean inClosure) {
    return new Position(position.className(), frameName, inClosure, position.file(), 0, null);
  }

  /** The label that a non-local return exits. */
  public Region homeLabel() {
    return home.label;
  }

  /** Whether it has a handler or a clean-up. */
  public boolean hasAttempts() {
    return hasAttempts;
  }

  public boolean hasSelf() {
    return receiver != null;
  }

  @Nullable
  Receiver ownReceiver() {
    return receiver != null && receiver.self.scope == scope ? receiver : null;
  }
}
