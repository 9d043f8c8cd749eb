package dev.msgsend.bridge;

import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodHandles.lookup;

import dev.msgsend.Selector;
import dev.msgsend.internal.Handles;
import dev.msgsend.java.Member;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.List;
import java.util.Optional;

/** Writes a {@link PeerClass}: each method is a send while the object overrides it. */
final class PeerWriter {
  private final JavaBridge bridge;
  private final PeerClass peerClass;
  private final MethodHandle settle;
  private final MethodHandle isOverridden;
  private final MethodHandle enter;
  private final MethodHandle enterIfNeeded;
  private final MethodHandle leave;

  PeerWriter(JavaBridge bridge, PeerClass peerClass) {
    this.bridge = bridge;
    this.peerClass = peerClass;
    this.settle = Handles.find(lookup(), PeerClass.class, "settle").bindTo(peerClass);
    this.isOverridden = Handles.find(lookup(), OverrideCheck.class, "isOverridden");
    this.enter = Handles.find(lookup(), JavaCall.Current.class, "enter").bindTo(bridge.javaCall);
    this.enterIfNeeded =
        Handles.find(lookup(), InheritedMethods.class, "enterIfNeeded").bindTo(peerClass.inherited);
    this.leave = Handles.find(lookup(), JavaCall.Current.class, "leave").bindTo(bridge.javaCall);
  }

  Lookup define() {
    StandInWriter writer = new StandInWriter(bridge, peerClass.type, peerClass);
    Selectors selectors = new Selectors(bridge.runtime, peerClass.type);
    for (Member method : selectors.methods) {
      if (isShared(method)) {
        peerClass.inherited.add(method, selectors.of(method));
        // Noting which method Java called costs more than the rest of a call.
        MethodHandle start = (selectors.hasRivals(method) ? enter : enterIfNeeded).bindTo(method);
        writer.override(method, code -> write(code, method, selectors.of(method), start));
      } else if (JavaTypes.isClone(method) && Cloneable.class.isAssignableFrom(peerClass.type)) {
        writer.override(method, code -> {
          code.unlessSettled(settle);
          answerWithSuper(code, method);
        });
      }
    }
    return writer.define(code -> code.unlessSettled(settle));
  }

  /** Leaves out what {@code Object} has for locks, cloning and finalization. */
  private static boolean isShared(Member method) {
    return (!JavaTypes.isObjects(method) || method.isOfObject())
        && !(method.name().equals("finalize") && method.type().parameterCount() == 0);
  }

  private void write(
      MethodWriter code, Member method, List<Selector> selectors, MethodHandle start) {
    code.unlessSettled(settle);
    Optional<Selector> named = bridge.standard.selectorFor(method);
    for (Selector selector : selectors) {
      Runnable send = () -> code.answerBySending(selector, start, leave);
      boolean last = selector == selectors.get(selectors.size() - 1);
      if (method.isAbstract() && named.isEmpty() && last) {
        send.run(); // Regardless, so that it can be forwarded.
        return;
      }
      int count = method.type().parameterCount();
      code.when(
          isOverridden.bindTo(new OverrideCheck(selector, count, last, peerClass.inherited)), send);
    }
    if (method.isAbstract() || Corrections.identity(method) != null) {
      code.answerWith(bridge.standard.code(method));
      return;
    }
    if (named.isPresent() && !selectors.contains(named.get())) {
      MethodHandle test = Handles.find(lookup(), StandardMethods.class, "overridesAs");
      code.when(
          insertArguments(test, 0, named.get(), method),
          () -> code.answerWith(bridge.standard.code(method)));
    }
    answerWithSuper(code, method);
  }

  private void answerWithSuper(MethodWriter code, Member method) {
    code.answerWithSuper(Corrections.ofResult(peerClass.type, method));
  }
}
