package dev.msgsend.bench;

import java.lang.reflect.Method;

/**
 * {@code Method.invoke}, with the {@code Method} cached per class and its access check turned off.
 */
final class Reflection extends ClassValue<Method> {
  private final String name;
  private final Class<?>[] parameters;

  Reflection(String name, Class<?>... parameters) {
    this.name = name;
    this.parameters = parameters;
  }

  @Override
  protected Method computeValue(Class<?> type) {
    try {
      Method method = type.getMethod(name, parameters);
      method.setAccessible(true);
      return method;
    } catch (NoSuchMethodException e) {
      throw new LinkageError(name, e);
    }
  }

  int loop(Object[] receivers) throws ReflectiveOperationException {
    int sum = 0;
    for (int i = 0; i < receivers.length; i++) {
      sum += (int) get(receivers[i].getClass()).invoke(receivers[i], i);
    }
    return sum;
  }
}
