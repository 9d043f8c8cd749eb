package dev.msgsend.codegen.emit;

import dev.msgsend.DynRuntime;
import dev.msgsend.codegen.ir.Site;
import dev.msgsend.codegen.support.SiteFactory;
import dev.msgsend.site.SendSite;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;

/** Links a {@link Site} as the runtime's bootstraps would. */
record SiteLinker(DynRuntime runtime, Site site, int padding) implements SiteFactory {
  @Override
  public CallSite link(Lookup caller, MethodType type) throws ReflectiveOperationException {
    if (padding > 0) {
      return new Padding.Padded(new SiteLinker(runtime, site, 0), padding).link(caller, type);
    }
    return SendSite.of(site.access(runtime, type), type);
  }
}
