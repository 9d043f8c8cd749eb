package dev.msgsend.host;

import static java.lang.invoke.MethodType.methodType;
import static jdk.dynalink.StandardNamespace.METHOD;
import static jdk.dynalink.StandardOperation.CALL;
import static jdk.dynalink.StandardOperation.GET;
import static jdk.dynalink.StandardOperation.NEW;

import dev.msgsend.internal.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import jdk.dynalink.CallSiteDescriptor;
import jdk.dynalink.Operation;
import jdk.dynalink.SecureLookupSupplier;
import jdk.dynalink.beans.BeansLinker;
import jdk.dynalink.linker.ConversionComparator.Comparison;
import jdk.dynalink.linker.GuardedInvocation;
import jdk.dynalink.linker.LinkRequest;
import jdk.dynalink.linker.LinkerServices;
import jdk.dynalink.linker.support.SimpleLinkRequest;
import org.jspecify.annotations.Nullable;

/**
 * Asks Dynalink's bean linker which overload a call means, and runs nothing.
 *
 * <p>Dynalink has no query for this, but it shows each method it settles on to
 * {@link #filterInternalObjects} before linking it, and there we take the answer and stop it. With
 * a nil among the arguments it settles only once it is called, so we call it. Being its
 * {@link LinkerServices} also spares us a {@code DynamicLinker}, whose caches pin class loaders.
 */
final class DynalinkChoice implements LinkerServices {
  @SuppressWarnings("serial") // It never leaves this class.
  private static final class Chosen extends RuntimeException {
    final List<Class<?>> parameters;

    Chosen(List<Class<?>> parameters) {
      super(null, null, false, false);
      this.parameters = parameters;
    }
  }

  private final Arguments arguments;
  private final Phase phase;

  DynalinkChoice(Arguments arguments, Phase phase) {
    this.arguments = arguments;
    this.phase = phase;
  }

  /** The parameter types of the best overload, which the caller must still check for a fit. */
  Optional<List<Class<?>>> choose(Object receiver, String name) {
    List<@Nullable Object> values = new ArrayList<>(arguments.seen);
    values.add(0, receiver);
    MethodType type = methodType(Object.class, Object.class).appendParameterTypes(arguments.types);
    try {
      if (name.equals(Member.CONSTRUCTOR)) {
        run(NEW, type, values);
      } else {
        Operation getMethod = GET.withNamespace(METHOD).named(name);
        values.add(0, run(getMethod, MethodType.genericMethodType(1), List.of(receiver)));
        run(CALL, type.insertParameterTypes(0, Object.class), values);
      }
      return Optional.empty();
    } catch (Chosen chosen) {
      return Optional.of(chosen.parameters);
    } catch (NoSuchMethodException | BootstrapMethodError noneOrSeveral) {
      return Optional.empty();
    } catch (Throwable e) {
      throw Handles.rethrow(e);
    }
  }

  private @Nullable Object run(Operation operation, MethodType type, List<@Nullable Object> values)
      throws Throwable {
    CallSiteDescriptor site = new CallSiteDescriptor(MethodHandles.lookup(), operation, type);
    GuardedInvocation linked =
        getGuardedInvocation(new SimpleLinkRequest(site, false, values.toArray()));
    return linked == null ? null : linked.getInvocation().invokeWithArguments(values);
  }

  @Override
  public MethodHandle filterInternalObjects(MethodHandle target) {
    throw new Chosen(target.type().dropParameterTypes(0, 1).parameterList());
  }

  @Override
  public boolean canConvert(Class<?> from, Class<?> to) {
    return phase.converts(from, to)
        || (phase == Phase.LENIENT && arguments.convertsDynamic(from, to));
  }

  /** The lesser conversion wins, and of two narrowings the one to the wider type. */
  @Override
  public Comparison compareConversion(Class<?> source, Class<?> first, Class<?> second) {
    // Dynalink sees every argument boxed, but one that the site has unboxed prefers to stay so.
    Class<?> unboxed = methodType(source).unwrap().returnType();
    Class<?> from = arguments.types.contains(source) ? source : unboxed;
    if (phase != Phase.LENIENT && from == source) {
      return Comparison.INDETERMINATE;
    }
    int order = phaseFor(from, first).compareTo(phaseFor(from, second));
    if (order == 0 && phaseFor(from, first) == Phase.LENIENT) {
      order = Phase.rank(second) - Phase.rank(first);
    }
    return order == 0
        ? Comparison.INDETERMINATE
        : order < 0 ? Comparison.TYPE_1_BETTER : Comparison.TYPE_2_BETTER;
  }

  private static Phase phaseFor(Class<?> from, Class<?> to) {
    return Phase.STRICT.converts(from, to)
        ? Phase.STRICT
        : Phase.LOOSE.converts(from, to) ? Phase.LOOSE : Phase.LENIENT;
  }

  @Override
  public @Nullable GuardedInvocation getGuardedInvocation(LinkRequest request) throws Exception {
    return new BeansLinker().getGuardedInvocation(request, this);
  }

  @Override
  public MethodHandle asType(MethodHandle handle, MethodType type) {
    return handle.asType(type);
  }

  @Override
  public MethodHandle getTypeConverter(Class<?> from, Class<?> to) {
    return MethodHandles.identity(Object.class).asType(methodType(to, from));
  }

  @Override
  public <T> T getWithLookup(Supplier<T> operation, SecureLookupSupplier lookup) {
    return operation.get();
  }
}
