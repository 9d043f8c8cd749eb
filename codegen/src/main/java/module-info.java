/**
 * Turns classes and method bodies into JVM classes whose sends are {@code invokedynamic}
 * instructions. Start with {@link dev.msgsend.codegen.ClassBuilder}. {@link dev.msgsend.bridge}
 * hands dynamic objects to Java code.
 */
module dev.msgsend.codegen {
  requires transitive dev.msgsend;
  requires transitive org.objectweb.asm;
  requires static java.scripting;
  requires static jdk.management;
  requires static org.jspecify;

  exports dev.msgsend.bridge;
  exports dev.msgsend.codegen;
  exports dev.msgsend.script;
}
