package dev.msgsend.codegen.specialize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlainConstructorTest {
  static class Table extends DynObject {
    static Table last;
    Object items = new ArrayList<>(4);
    Object[] cells = new Object[0];
    Table next;

    Table(DynClass isa) {
      super(isa);
    }
  }

  static class Named extends Table {
    String name = "none";

    Named(DynClass isa) {
      super(isa);
    }
  }

  static class InStatic extends Table {
    InStatic(DynClass isa) {
      super(isa);
      last = this;
    }
  }

  static class InField extends Table {
    InField(DynClass isa) {
      super(isa);
      last.next = this;
    }
  }

  static class InCall extends Table {
    InCall(DynClass isa) {
      super(isa);
      items = List.of(this);
    }
  }

  static class InLambda extends Table {
    Supplier<Object> self = () -> this;

    InLambda(DynClass isa) {
      super(isa);
    }
  }

  static class InSuper extends InStatic {
    InSuper(DynClass isa) {
      super(isa);
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {Table.class, Named.class})
  void fillingItsOwnFieldsKeepsTheObject(Class<?> type) {
    assertThat(PlainConstructor.keepsItsObject(type)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      classes = {InStatic.class, InField.class, InCall.class, InLambda.class, InSuper.class})
  void anyOtherUseOfThisMayShareIt(Class<?> type) {
    assertThat(PlainConstructor.keepsItsObject(type)).isFalse();
  }
}
