package dev.msgsend.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.Policy;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.StandIn;
import dev.msgsend.UnrecognizedSelectorException;
import dev.msgsend.objc.ObjcRuntime;
import dev.msgsend.objc.Protocol;
import java.io.Closeable;
import java.io.IOException;
import java.lang.constant.ConstantDesc;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource(BridgeFixture.STATES)
class ViewTest {
  public interface Greeter {
    String name();

    default String greeting() {
      return "hello " + name();
    }
  }

  public interface Table extends Greeter {
    @Sends("at:put:")
    void put(int index, Object value);

    @Sends("description")
    @Override
    String toString();
  }

  public interface Miscounted {
    @Sends("at:")
    void put(int index, Object value);
  }

  interface Primitives {
    double mix(long a, double b, char c, boolean d, byte e);

    long count();

    Secret secret();
  }

  static class Secret {}

  interface Names extends Comparator<String> {}

  private final BridgeFixture f;

  ViewTest(RuntimeOptions options) {
    f = new BridgeFixture(options);
  }

  @Test
  void swizzlingAndForwardingShowThrough() {
    Greeter view = f.view(Greeter.class);
    assertThatThrownBy(view::name).isInstanceOf(UnrecognizedSelectorException.class);
    f.define("name", call -> "first");
    f.define("alias", call -> "second");
    assertThat(view.name()).isEqualTo("first");
    f.thing
        .methods()
        .find("name")
        .orElseThrow()
        .exchangeImplementations(f.thing.methods().find("alias").orElseThrow());
    assertThat(view.name()).isEqualTo("second");

    DynObject target = f.runtime.root().newInstance();
    target.setOwnMethod("name", Implementation.of(call -> "forwarded"));
    f.define("forwardingTargetForSelector:", call -> target);
    f.thing.methods().remove("name");
    assertThat(view.name()).isEqualTo("forwarded");
  }

  @Test
  void aDefaultMethodRunsWhileTheObjectHasNoneOfItsOwn() {
    f.define("name", call -> "you");
    Greeter view = f.view(Table.class);
    assertThat(view.greeting()).isEqualTo("hello you");
    f.define("greeting", call -> "hi");
    assertThat(view.greeting()).isEqualTo("hi");
    f.thing.methods().remove("greeting");
    assertThat(view.greeting()).isEqualTo("hello you");
  }

  @Test
  void primitivesPassAndResultsAreConvertedEvenForAPrivateInterface() {
    List<Object> got = new ArrayList<>();
    Secret secret = new Secret();
    f.define("mix:::::", call -> got.addAll(List.of(call.arguments())) ? 3 : 0);
    f.define("count", call -> "many");
    f.define("secret", call -> secret);
    Primitives view = f.view(Primitives.class);
    assertThat(view.mix(1, 2, 'c', true, (byte) 5)).isEqualTo(3.0);
    assertThat(got).containsExactly(1L, 2.0, 'c', true, (byte) 5);
    assertThat(view.secret()).isSameAs(secret);
    assertThatThrownBy(view::count).hasMessage("the result of count must be long, not String");
    f.define("secret", call -> call.self());
    assertThatThrownBy(view::secret).hasMessage("the result of secret must be Secret, not Thing");
  }

  @Test
  void aGenericInterfaceWorksThroughItsDefaults() {
    f.define(
        "compare::",
        call -> call.argument(0, String.class).length()
            - call.argument(1, String.class).length());
    List<String> names = new ArrayList<>(List.of("bb", "a", "ccc"));
    names.sort(f.view(Names.class).reversed());
    assertThat(names).containsExactly("ccc", "bb", "a");
  }

  @Test
  void anExceptionIsNeverWrapped() {
    IOException thrown = new IOException();
    f.define("close", call -> {
      throw thrown;
    });
    f.define("run", call -> call.sendSelf("close"));
    assertThatThrownBy(f.view(Closeable.class)::close).isSameAs(thrown);
    assertThatThrownBy(f.view(Runnable.class)::run).isSameAs(thrown);
  }

  @Test
  void viewsCompareHashAndPrintAsTheirObject() {
    Object view = f.view(Greeter.class);
    Object other = f.bridge.view(f.thing.newInstance(), Greeter.class);
    assertThat(view)
        .isEqualTo(f.view(Greeter.class))
        .isEqualTo(f.view(List.class))
        .isNotEqualTo(other)
        .isEqualTo(f.object)
        .isNotEqualTo(null)
        .hasSameHashCodeAs(f.object)
        .hasToString(f.object.toString());

    f.define("equals:", call -> call.argument(0) instanceof DynObject);
    f.define("hashCode", call -> 7);
    f.define("toString", call -> "thing");
    assertThat(view).isEqualTo(other).hasSameHashCodeAs(7).hasToString("thing");
  }

  @Test
  void anAnnotationGivesTheSelector() {
    List<Object> got = new ArrayList<>();
    f.define("at:put:", call -> got.addAll(List.of(call.arguments())));
    f.define("description", call -> "a table");
    f.view(Table.class).put(1, "x");
    assertThat(got).containsExactly(1, "x");
    assertThat(f.view(Table.class)).hasToString("a table");
    assertThatThrownBy(() -> f.view(Miscounted.class))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageEndingWith("put has 2 parameter(s), but its selector at: takes 1");
  }

  @Test
  void overloadsShareASelectorUnlessOneIsNamed() throws IOException {
    List<Object> got = new ArrayList<>();
    f.define("append:", call -> got.add(call.argument(0)) ? call.self() : null);
    f.define("append(char):", call -> got.add("char") ? call.self() : null);
    f.view(Appendable.class).append("text").append('c');
    assertThat(got).containsExactly("text", "char");
  }

  @Test
  @SuppressWarnings("unchecked")
  void aViewPassedBackIsTheObject() {
    f.openJava();
    f.define("apply:", call -> call.argument(0) == call.self());
    f.define("name", call -> "me");
    Greeter view = f.view(Greeter.class);
    assertThat(f.view(UnaryOperator.class).apply(view)).isEqualTo(true);
    assertThat(f.runtime.send(view, "self")).isSameAs(f.object);
    assertThat(f.runtime.send(List.of(view), "get:", 0)).isSameAs(f.object);
    assertThat(StandIn.unwrap(view)).isSameAs(f.object);
  }

  @Test
  void aDynamicResultIsViewedAsTheInterfaceThatJavaExpects() {
    f.define("iterator", call -> call.self());
    f.define("hasNext", call -> false);
    f.define("get", call -> call.self());
    Iterator<?> iterator = f.view(Iterable.class).iterator();
    assertThat(iterator.hasNext()).isFalse();
    assertThat(f.view(Supplier.class).get()).isSameAs(f.object);
  }

  @Test
  void anInterfaceServesAsAProtocol() {
    Protocol table = f.bridge.protocol(Table.class);
    f.runtime.addProtocol(f.thing, table);
    assertThat(f.object.send("conformsToProtocol:", f.bridge.protocol(Greeter.class)))
        .isEqualTo(true);
    assertThat(f.runtime.missingMethods(f.thing, table))
        .extracting(Protocol.Description::selector)
        .containsExactly("at:put:", "name");
  }

  @Test
  void aLanguageWithoutColonsGetsPlainNames() {
    DynRuntime bare = new DynRuntime(new Policy() {}, f.runtime.options());
    DynObject object = bare.draftClass("Bare", null)
        .method("compare", Implementation.of(call -> call.arguments().length))
        .register()
        .newInstance();
    assertThat(JavaBridge.of(bare).view(object, Names.class).compare("a", "b")).isEqualTo(2);
  }

  @Test
  void whatCannotBeViewedIsRefused() {
    assertThatThrownBy(() -> f.view(String.class))
        .hasMessage("java.lang.String is not an interface");
    assertThatThrownBy(() -> f.view(ConstantDesc.class)).hasMessageEndingWith("is sealed");
    assertThatThrownBy(() -> f.view(Class.forName("java.util.stream.Sink")))
        .hasMessageContaining("does not open its package");
    assertThatThrownBy(() -> JavaBridge.of(ObjcRuntime.create()).view(f.object, Runnable.class))
        .hasMessageEndingWith("belongs to another runtime");
  }

  @Test
  void theClassGoesToTheDumpFolder(@TempDir Path folder) {
    new BridgeFixture(f.runtime.options().withDumpFolder(folder)).view(Runnable.class);
    assertThat(folder.resolve("Runnable$View.class")).isNotEmptyFile();
  }
}
