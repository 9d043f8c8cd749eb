package dev.msgsend.host;

import static jdk.dynalink.StandardNamespace.ELEMENT;
import static jdk.dynalink.StandardNamespace.METHOD;
import static jdk.dynalink.StandardNamespace.PROPERTY;
import static jdk.dynalink.StandardOperation.CALL;
import static jdk.dynalink.StandardOperation.GET;
import static jdk.dynalink.StandardOperation.REMOVE;
import static jdk.dynalink.StandardOperation.SET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.LinkRequest;
import dev.msgsend.OpenPolicy;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Selector;
import dev.msgsend.objc.ObjcRuntime;
import dev.msgsend.objc.Property;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jdk.dynalink.CallSiteDescriptor;
import jdk.dynalink.DynamicLinkerFactory;
import jdk.dynalink.Namespace;
import jdk.dynalink.Operation;
import jdk.dynalink.support.SimpleRelinkableCallSite;
import org.junit.jupiter.api.Test;

/** Another language's operations obey this one's rules. */
class DynalinkTest {
  private final ObjcRuntime objc = ObjcRuntime.create();
  private final DynClass thing = objc.draftClass("Thing", objc.root()).register();
  private final DynObject object = thing.newInstance();
  private final List<Object> log = new ArrayList<>();

  private static Object run(Operation operation, Object... values) throws Throwable {
    DynamicLinkerFactory factory = new DynamicLinkerFactory();
    factory.setPrioritizedLinkers(new DynalinkExporter().get());
    MethodType type = MethodType.genericMethodType(values.length);
    return factory
        .createLinker()
        .link(new SimpleRelinkableCallSite(
            new CallSiteDescriptor(MethodHandles.publicLookup(), operation, type)))
        .dynamicInvoker()
        .invokeWithArguments(values);
  }

  private static Object get(Object receiver, String name, Namespace... order) throws Throwable {
    return run(GET.withNamespaces(order).named(name), receiver);
  }

  private static void set(Object receiver, String name, Object value) throws Throwable {
    run(SET.withNamespaces(ELEMENT, PROPERTY).named(name), receiver, value);
  }

  @Test
  void theFirstNamespaceThatHasTheNameWins() throws Throwable {
    object.setField("size", 1);
    assertThat(get(object, "size", METHOD, PROPERTY)).isEqualTo(1);
    thing.methods().add("size:", Implementation.of(call -> call.argument(0)));
    assertThat(get(object, "size", PROPERTY, METHOD)).isEqualTo(1);
    assertThat(run(CALL, get(object, "size", METHOD, PROPERTY), object, 2)).isEqualTo(2);
    object.setField("size", DynRuntime.ABSENT);
    assertThat(run(CALL, get(object, "size", PROPERTY, METHOD), object, 3)).isEqualTo(3);
    assertThat(get(object, "size", PROPERTY)).isNull();
  }

  @Test
  void anElementIsAFieldButNeverGoesRoundAnAccessor() throws Throwable {
    thing.methods().add("size", Implementation.of(call -> "getter"));
    thing.methods().add("setSize:", Implementation.of(call -> log.add(call.argument(0))));
    assertThat(get(object, "size", ELEMENT)).isNull();
    run(SET.withNamespace(ELEMENT).named("size"), object, "field");
    set(object, "size", "set");
    assertThat(get(object, "size", ELEMENT)).isEqualTo("field");
    assertThat(get(object, "size", ELEMENT, PROPERTY)).isEqualTo("getter");
    assertThat(log).containsExactly("set");
  }

  @Test
  void accessorsAreResolved() throws Throwable {
    thing.metaclass().methods().add("resolveInstanceMethod:", Implementation.of(call -> {
      String name = call.argument(0, Selector.class).name();
      return List.of("color", "setColor:").contains(name)
          && thing.methods().add(name, Implementation.of(sent -> log.add(name)));
    }));
    set(object, "color", "red");
    assertThat(get(object, "color", PROPERTY)).isEqualTo(true);
    assertThat(log).containsExactly("setColor:", "color");
    assertThat(object.fieldNames()).isEmpty();
  }

  @Test
  void aWriteThatNoReadWouldSeeIsRefused() throws Throwable {
    objc.addProperty(thing, Property.stored("id", int.class).readOnly());
    assertThatThrownBy(() -> set(object, "id", 7))
        .hasMessage("cannot set id of Thing: it has a getter but no setter");
    assertThat(object.fieldNames()).isEmpty();
    set(object, "class", "first");
    assertThat(get(object, "class", PROPERTY)).isEqualTo("first");
  }

  @Test
  void thePolicyAnswersForFieldsAndCalls() throws Throwable {
    OpenPolicy policy = new OpenPolicy() {
      @Override
      public Implementation missingField(LinkRequest request) {
        return Implementation.of(call -> "missing");
      }

      @Override
      public Optional<Implementation> assignField(LinkRequest request) {
        return Optional.of(Implementation.of(call -> log.add(call.argument(0))));
      }

      @Override
      public Implementation call(LinkRequest request) {
        return Implementation.of(call -> "called");
      }
    };
    DynObject guarded = new DynRuntime(policy, RuntimeOptions.defaults())
        .draftClass("Guarded", null)
        .method("size", Implementation.of(call -> 0))
        .register()
        .newInstance();
    guarded.setField("limit", 1);
    set(guarded, "limit", 2);
    set(guarded, "size", 3);
    assertThat(run(REMOVE.withNamespace(PROPERTY).named("limit"), guarded)).isEqualTo(false);
    assertThat(log).containsExactly(2, 3, DynRuntime.ABSENT);
    assertThat(get(guarded, "limit", PROPERTY)).isEqualTo(1);
    assertThat(get(guarded, "other", PROPERTY)).isEqualTo("missing");
    assertThat(run(CALL, guarded, null, 1)).isEqualTo("called");
  }
}
