package dev.msgsend.samples;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.Signature;
import dev.msgsend.codegen.ClassBuilder;
import dev.msgsend.codegen.Value;
import dev.msgsend.objc.Invocation;
import dev.msgsend.objc.ObjcRuntime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import picocli.CommandLine.Command;

/**
 * An undo manager in the style of Cocoa's: it records the messages that it does not understand, and
 * replays them.
 */
@Command(name = "undo", description = "Records invocations through forwarding, and replays them.")
final class Undo extends Sample {
  private final Deque<Invocation> undoStack = new ArrayDeque<>();
  private final Deque<Invocation> redoStack = new ArrayDeque<>();
  private Deque<Invocation> recording = undoStack;

  @Override
  public void run() {
    ObjcRuntime objc = ObjcRuntime.create();
    DynObject manager = undoManager(objc).newInstance();
    DynObject account = ClassBuilder.subclass(objc.root(), "Account")
        .ivar("balance", int.class)
        .method("deposit:", Signature.of(void.class, int.class), body -> {
          Value amount = body.argument(0);
          // Tell the manager the message that would take this one back.
          Value recorder =
              body.send(body.constant(manager), "prepareWithInvocationTarget:", body.self());
          body.send(recorder, "deposit:", amount.negated());
          body.setIvar("balance", body.ivar("balance").plus(amount));
        })
        .register()
        .newInstance();

    account.send("deposit:", 100);
    account.send("deposit:", 25);
    say("after two deposits: " + account.getIvar("balance"));
    for (String command : List.of("undo", "undo", "redo")) {
      manager.send(command);
      say("after " + command + ": " + account.getIvar("balance"));
    }
  }

  private DynClass undoManager(ObjcRuntime objc) {
    return ClassBuilder.subclass(objc.root(), "UndoManager")
        .ivar("target", Object.class)
        .method("prepareWithInvocationTarget:", body -> {
          body.setIvar("target", body.argument(0));
          body.answer(body.self());
        })
        .method(
            "methodSignatureForSelector:",
            body -> body.answer(
                body.send(body.ivar("target"), "methodSignatureForSelector:", body.argument(0))))
        .method("forwardInvocation:", Implementation.of(call -> {
          Invocation invocation = call.argument(0, Invocation.class);
          invocation.setTarget(call.ivar("target"));
          recording.push(invocation);
          return null;
        }))
        .method("undo", Implementation.of(call -> replay(undoStack, redoStack)))
        .method("redo", Implementation.of(call -> replay(redoStack, undoStack)))
        .register();
  }

  /** Replaying a message records its own inverse, which goes on the other stack. */
  private boolean replay(Deque<Invocation> from, Deque<Invocation> inverses) {
    if (from.isEmpty()) {
      return false;
    }
    recording = inverses;
    try {
      from.pop().invoke();
      return true;
    } finally {
      recording = undoStack;
    }
  }
}
