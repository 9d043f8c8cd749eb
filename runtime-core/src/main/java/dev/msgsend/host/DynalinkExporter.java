package dev.msgsend.host;

import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.util.List;
import jdk.dynalink.linker.GuardingDynamicLinker;
import jdk.dynalink.linker.GuardingDynamicLinkerExporter;

/**
 * Lets other Dynalink languages, such as Nashorn, read, write and call the dynamic objects of every
 * runtime. Nothing installs it but the embedder: name this class in the file
 * {@code META-INF/services/jdk.dynalink.linker.GuardingDynamicLinkerExporter}, or give its linkers
 * to a {@code DynamicLinkerFactory}.
 *
 * <pre>{@code
 * factory.setPrioritizedLinkers(new DynalinkExporter().get());
 * }</pre>
 *
 * <p>Each operation is a message through this library's own sites, so it obeys the policy and sees
 * every change at once. Namespaces are tried in order. Reading the property {@code x} sends
 * {@code x} if the object has or resolves such a method, and otherwise reads its ivar or field.
 * Writing sends {@code setX:}, or else writes the ivar or field. An element is a field. Calling
 * {@code x(a, b)} sends {@code x::}, or {@code x} in a language that counts no colons.
 */
public final class DynalinkExporter extends GuardingDynamicLinkerExporter {
  /** As a service loader makes it. */
  public DynalinkExporter() {}

  /** The linkers to install. */
  @Override
  public List<GuardingDynamicLinker> get() {
    Handles.initializeEarly(MethodHandles.lookup(), GuestLinker.class);
    return List.of(new GuestLinker());
  }
}
