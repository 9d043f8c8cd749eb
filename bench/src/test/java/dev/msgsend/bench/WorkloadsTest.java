package dev.msgsend.bench;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkloadsTest {
  @ParameterizedTest
  @ValueSource(
      classes = {
        Monomorphic.class,
        Polymorphic.class,
        Inherited.class,
        ManySelectors.class,
        Resolved.class,
        Swizzled.class,
        SuperSend.class,
        MixinSuper.class,
        Reclassed.class,
        ForwardingTarget.class,
        ForwardInvocation.class,
        ForwardAskedSignature.class,
        HostCall.class,
        InheritedFromJava.class,
        ObjectResult.class,
        OpenUnchanged.class,
        OpenPatched.class,
        JavaView.class,
        Observed.class,
        ObservedPath.class,
        ObservedCollection.class,
        CollectionCount.class,
        KeyByGetter.class,
        KeyByIvar.class,
        KeyOfBean.class,
        ManyKeys.class,
        KeyOfMap.class,
        ListEdits.class,
        ListCopies.class,
        ListSort.class,
        OrderedMap.class,
        KindOf.class,
        FromJava.class,
        TwoThreads.class,
        NamedArguments.class,
        Generator.class,
        GeneratorLoop.class,
        RaiseAndCatch.class,
        ChangingGlobal.class,
        RecordLiteral.class,
        FieldRead.class,
        BoundCall.class,
        FieldAllocation.class,
        Allocation.class
      })
  void allContendersComputeTheSameSum(Class<? extends Workload> type)
      throws ReflectiveOperationException {
    Workload workload = type.getConstructor().newInstance();
    assertThatCode(() -> workload.checkContendersAgree(name -> true)).doesNotThrowAnyException();
  }

  @Test
  void aContenderThatDoesOtherWorkFailsTheCheck() {
    Contest uneven =
        new Contest(Shapes.receivers(1), guest -> guest.loop(Guest.MEASURE, guest.receivers(2))) {};
    assertThatThrownBy(() -> uneven.checkContendersAgree(name -> true))
        .hasMessageContaining("disagree");
  }
}
