package dev.msgsend.codegen.record;

import dev.msgsend.Ivar;
import dev.msgsend.MethodContext;
import dev.msgsend.Selector;
import dev.msgsend.codegen.ir.IvarField;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.SelfType;
import dev.msgsend.internal.Types;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A method's self and context, and access to its ivars. */
public final class Receiver {
  public final Local self;

  final Local context;
  private final IvarScope layout;
  /** Whether the method uses an ivar of the class that is being declared. */
  private boolean touchesDeclared;
  /** The most derived JVM class whose inherited ivars the method uses. */
  private Class<?> deepest = Object.class;

  /** The JVM fields that the method uses, by the names of their ivars. */
  private final Map<String, IvarField> fields = new HashMap<>(0);

  Receiver(Scope scope, IvarScope layout) {
    this.self = new Local(Object.class, scope, null);
    this.context = new Local(MethodContext.class, scope, null);
    this.layout = layout;
  }

  SelfType selfType() {
    return new SelfType(deepest, touchesDeclared ? layout.storage : null, fields.values());
  }

  /** The selector that the method runs under. */
  public Local selector(Recorder recorder) {
    JavaCallee getter = JavaCallee.quietMethod(MethodContext.class, "selector", Selector.class);
    return JavaCalls.invoke(recorder, getter, List.of(context));
  }

  /** Reads the ivar, or writes it if there is a value. */
  public Local access(Recorder recorder, String name, @Nullable Local value) {
    recorder.checkInScope(self);
    if (!layout.known) {
      return Sites.ivar(recorder, self, name, Object.class, value);
    }
    IvarField declared = layout.declared.get(name);
    if (declared != null) {
      touchesDeclared = true;
      fields.put(name, declared);
      return Types.isPublic(declared.type)
          ? field(recorder, name, declared, value)
          : Sites.ivar(recorder, self, name, declared.type, value);
    }
    Ivar ivar = layout.findLive(name);
    if (ivar == null) {
      throw recorder.error("there is no ivar '" + name + "'; declare it before the method");
    }
    Field field = ivar.jvmField().orElse(null);
    if (field != null) {
      Class<?> owner = field.getDeclaringClass();
      deepest = IvarScope.deeper(deepest, ivar);
      IvarField inherited = new IvarField(field);
      fields.put(name, inherited);
      int modifiers = field.getModifiers();
      if (Modifier.isPublic(modifiers)
          && !Modifier.isFinal(modifiers)
          && Types.isPublic(owner)
          && Types.isPublic(field.getType())) {
        return field(recorder, name, inherited, value);
      }
    }
    MethodHandle access = value == null ? ivar.getter() : ivar.setter();
    access = access.asType(access.type().changeParameterType(0, Object.class));
    return recorder.add(
        new Op.Call(JavaCallee.of(access)),
        access.type().returnType(),
        operands(recorder, name, ivar.type(), value));
  }

  private Local field(Recorder recorder, String name, IvarField field, @Nullable Local value) {
    return recorder.add(
        new Op.Ivar(field, value != null),
        value == null ? field.type : void.class,
        operands(recorder, name, field.type, value));
  }

  private List<Operand> operands(
      Recorder recorder, String name, Class<?> type, @Nullable Local value) {
    Operand receiver = new Operand(self, Object.class);
    return value == null
        ? List.of(receiver)
        : List.of(receiver, recorder.operand(value, type, "ivar '" + name + "'"));
  }
}
