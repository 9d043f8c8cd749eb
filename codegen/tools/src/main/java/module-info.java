/**
 * A debugger, line coverage and a profiler for any language. Start with {@link dev.msgsend.tools}.
 */
@SuppressWarnings("requires-automatic") // LSP4J has no module descriptors.
module dev.msgsend.tools {
  requires transitive dev.msgsend.codegen;
  requires com.google.gson;
  requires java.logging;
  requires org.eclipse.lsp4j.debug;
  requires org.eclipse.lsp4j.jsonrpc;
  requires org.eclipse.lsp4j.jsonrpc.debug;
  requires static org.jspecify;

  exports dev.msgsend.tools;
}
