package dev.msgsend;

import static dev.msgsend.spi.Internals.MODEL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.link.Sender;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IvarAccessTest {
  public static final class Holder extends DynObject {
    public Object open;
    public final Object fixed = null;

    @SuppressWarnings("UnusedVariable") // It is reached as an ivar.
    private Object closed;

    public Holder(DynClass isa) {
      super(isa);
    }
  }

  private final DynRuntime runtime = new DynRuntime(
      new Policy() {},
      RuntimeOptions.defaults()
          .withColdCalls(0)
          .withAdaptiveCompilation(true)
          .withNumberIdentity(false));
  private final ClassDraft draft =
      runtime.draftClass("Holder", null).instances(MethodHandles.lookup(), Holder.class);

  @ParameterizedTest
  @ValueSource(strings = {"open", "closed"})
  void everyRouteReachesAnIvarWhateverItsFieldsAccess(String field) throws Throwable {
    DynClass holder = draft.ivar("n", field).register();
    DynObject object = holder.newInstance();
    object.setIvar("n", 1L);
    Message read = MODEL.ivarAccess(runtime.selector("n"), MethodType.genericMethodType(1));

    assertThat(object.getIvar("n")).isEqualTo(1L);
    assertThat((Object) holder.findIvar("n").orElseThrow().getter().invoke(object))
        .isEqualTo(1L);
    assertThat(read.send(object)).isEqualTo(1L);
    assertThat(Sender.of(read).send(object)).isEqualTo(1L);
  }

  @Test
  void aFinalOrUnreachableFieldIsRefusedWhenItIsDeclared() {
    ClassDraft outsider =
        runtime.draftClass("Holder", null).instances(MethodHandles.publicLookup(), Holder.class);

    assertThatThrownBy(() -> draft.ivar("n", "fixed"))
        .hasMessageContaining("neither static nor final");
    assertThatThrownBy(() -> outsider.ivar("n", "closed")).hasMessageContaining("accessible field");
  }
}
