package dev.msgsend.stress;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynClass;
import dev.msgsend.DynMethod;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.link.Sender;
import dev.msgsend.objc.ObjcRuntime;
import java.util.function.IntSupplier;

/** A fresh class with one instance, in a runtime whose sites link on their first call. */
final class Subject {
  final ObjcRuntime objc = ObjcRuntime.create(RuntimeOptions.defaults().withColdCalls(0));
  final DynClass dynClass = objc.draftClass("Subject", objc.root())
      .method("first", answering(1))
      .method("second", answering(2))
      .register();
  final DynObject object = dynClass.newInstance();

  static Implementation answering(int value) {
    return Implementation.of(call -> value);
  }

  /** A new site that sends to the instance. */
  IntSupplier site(String selector) {
    Sender sender = Sender.of(objc.selector(selector), 0);
    return () -> (int) requireNonNull(sender.send(object));
  }

  IntSupplier warmSite(String selector) {
    IntSupplier site = site(selector);
    int unused = site.getAsInt();
    return site;
  }

  DynMethod method(String selector) {
    return dynClass.methods().find(selector).orElseThrow();
  }
}
