/**
 * Opens methods of Java classes, so that Java's own calls see a swizzle. Start with
 * {@link dev.msgsend.agent.OpenMethods}.
 */
module dev.msgsend.agent {
  requires transitive dev.msgsend.codegen;
  requires transitive java.instrument;
  requires transitive net.bytebuddy.agent;
  requires static org.jspecify;

  exports dev.msgsend.agent;
}
