/**
 * An object model and message sends for dynamic languages on the JVM.
 *
 * <p>A {@link dev.msgsend.DynRuntime} holds classes, selectors and methods. A send looks its
 * selector up along the ancestors of the receiver's class, asks the language's
 * {@link dev.msgsend.Policy} what to run, and keeps the answer in that class's method cache until
 * something it depended on changes. Call sites, in {@link dev.msgsend.link}, turn cached answers
 * into guarded direct calls. {@link dev.msgsend.objc} is Objective-C written as one such policy,
 * and the quickest way to start. {@link dev.msgsend.host} lets sends reach Java's own methods.
 */
@SuppressWarnings("module") // The modules that it names are built after this one.
module dev.msgsend {
  requires transitive jdk.dynalink;
  requires static org.jspecify;

  exports dev.msgsend;
  exports dev.msgsend.host;
  exports dev.msgsend.link;
  exports dev.msgsend.objc;
  exports dev.msgsend.args to
      dev.msgsend.codegen;
  exports dev.msgsend.layout to
      dev.msgsend.codegen;
  exports dev.msgsend.cases to
      dev.msgsend.codegen;
  exports dev.msgsend.site to
      dev.msgsend.codegen;
  exports dev.msgsend.variants to
      dev.msgsend.codegen;
  exports dev.msgsend.marshal to
      dev.msgsend.agent,
      dev.msgsend.codegen;
  exports dev.msgsend.java to
      dev.msgsend.agent,
      dev.msgsend.codegen;
  exports dev.msgsend.spi to
      dev.msgsend.agent,
      dev.msgsend.codegen;
  exports dev.msgsend.internal to
      dev.msgsend.agent,
      dev.msgsend.codegen;
}
