package dev.msgsend.samples.som;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method as the code of SOM methods, each named as in {@code Array>>at:}. It takes
 * the {@link Universe} if it needs it, then self, then the arguments.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface Primitive {
  String[] value();
}
