package dev.msgsend.bench;

import groovy.lang.GroovyShell;
import java.util.function.IntSupplier;

/** A dynamic Groovy call in a loop whose counter and sum are typed. */
final class Groovy {
  private Groovy() {}

  static IntSupplier loop(String method, Object[] receivers) {
    String source = """
        class Loop implements java.util.function.IntSupplier {
          Object[] receivers
          // Only the call is dynamic, so that the loop itself costs what Java's does.
          @groovy.transform.CompileStatic
          int getAsInt() {
            int sum = 0
            for (int i = 0; i < receivers.length; i++) sum += send(receivers[i], i)
            sum
          }
          static int send(receiver, int x) { receiver.METHOD(x) }
        }
        new Loop(receivers: receivers)
        """;
    GroovyShell shell = new GroovyShell();
    shell.setVariable("receivers", receivers);
    return (IntSupplier) shell.evaluate(source.replace("METHOD", method));
  }
}
