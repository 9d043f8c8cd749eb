package dev.msgsend.bench;

import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import jdk.dynalink.CallSiteDescriptor;
import jdk.dynalink.DynamicLinker;
import jdk.dynalink.DynamicLinkerFactory;
import jdk.dynalink.Operation;
import jdk.dynalink.StandardNamespace;
import jdk.dynalink.StandardOperation;
import jdk.dynalink.support.ChainedCallSite;

/**
 * The stock bean linker with chained sites, held as constants. In Dynalink a method call is two
 * sites: get, then call.
 */
public final class Dynalink {
  static final MethodType GET = methodType(Object.class, Object.class);
  static final MethodType CALL = methodType(int.class, Object.class, Object.class, int.class);

  private static final DynamicLinker LINKER = new DynamicLinkerFactory().createLinker();

  private Dynalink() {}

  /**
   * Makes the site that gets the method called {@code name}, or the one that calls a method, by its
   * type.
   */
  public static CallSite bootstrap(Lookup caller, String name, MethodType type) {
    Operation operation = type.equals(GET)
        ? StandardOperation.GET.withNamespace(StandardNamespace.METHOD).named(name)
        : StandardOperation.CALL;
    return LINKER.link(
        new ChainedCallSite(new CallSiteDescriptor(MethodHandles.publicLookup(), operation, type)));
  }

  /** Both sites of one call, as a handle of type {@code (Object,int)int}. */
  static MethodHandle site(String name) {
    Lookup lookup = MethodHandles.lookup();
    return foldArguments(
        bootstrap(lookup, name, CALL).dynamicInvoker(),
        bootstrap(lookup, name, GET).dynamicInvoker());
  }

  /** The loops, apart so that a cold start does not make their sites. */
  static final class Loops {
    private static final MethodHandle MEASURE = site("measure");
    private static final MethodHandle INHERITED = site("inherited");

    private Loops() {}

    static int measure(Object[] receivers) throws Throwable {
      int sum = 0;
      for (int i = 0; i < receivers.length; i++) {
        sum += (int) MEASURE.invokeExact(receivers[i], i);
      }
      return sum;
    }

    static int inherited(Object[] receivers) throws Throwable {
      int sum = 0;
      for (int i = 0; i < receivers.length; i++) {
        sum += (int) INHERITED.invokeExact(receivers[i], i);
      }
      return sum;
    }
  }
}
