package dev.msgsend.codegen.ir;

import java.lang.reflect.Field;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The storage that a method needs of its receiver: that of the deepest class whose ivars it
 * touches. It can serve any object that has so much.
 *
 * @param inherited the deepest JVM class that exists already
 * @param declared the class being declared, if the method touches its ivars
 * @param fields those that the method and its closures touch
 */
public record SelfType(
    Class<?> inherited, @Nullable StorageClass declared, Collection<IvarField> fields)
    implements Predicate<Field> {
  /** Any object will do. */
  public static final SelfType ANY = new SelfType(Object.class, null, List.of());

  /** The JVM class, once it is defined. */
  public Class<?> resolve() {
    return declared != null ? declared.type() : inherited;
  }

  /** Whether the method touches the field. */
  @Override
  public boolean test(Field field) {
    return fields.stream().anyMatch(each -> each.field().equals(field));
  }
}
