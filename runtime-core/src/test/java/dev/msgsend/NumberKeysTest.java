package dev.msgsend;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the model compares values, two boxes of a number differ only if numbers have identity. */
class NumberKeysTest {
  private static DynRuntime runtime(boolean identity) {
    return new DynRuntime(new Policy() {}, RuntimeOptions.defaults().withNumberIdentity(identity));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void associations(boolean identity) {
    DynObject object = runtime(identity).draftClass("Thing", null).register().newInstance();
    for (long key = 1000; key < 1100; key++) {
      object.setAssociated(key, "long");
      assertThat(object.getAssociated(key)).isEqualTo(identity ? null : "long");
      object.setAssociated((double) key, "double");
    }
    object.setAssociated(1001L, null);

    assertThat(object.getAssociated(1000L)).isEqualTo(identity ? null : "long");
    assertThat(object.getAssociated(1001L)).isNull();
    assertThat(object.getAssociated(1001.0)).isEqualTo(identity ? null : "double");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void globals(boolean identity) {
    Global rate = runtime(identity).global("rate");
    rate.set(0.5);
    Assumption unchanged = rate.whileUnchanged();

    rate.set(0.5);

    assertThat(unchanged.isValid()).isEqualTo(!identity);
  }
}
