package dev.msgsend.objc;

import static java.util.Objects.requireNonNull;

import dev.msgsend.ClassDraft;
import dev.msgsend.Implementation;
import dev.msgsend.Primitives;
import java.util.Map;

/** Gives a root the {@link Primitives} of one Java class, each on the side where it belongs. */
record RootDraft(ClassDraft root, Map<String, Implementation> code) {
  RootDraft(ClassDraft root, Class<?> owner) {
    this(root, Primitives.of(owner).methods());
  }

  RootDraft method(String selector, String javaName) {
    root.method(selector, requireNonNull(code.get(javaName), javaName));
    return this;
  }

  RootDraft classMethod(String selector, String javaName) {
    root.classMethod(selector, requireNonNull(code.get(javaName), javaName));
    return this;
  }
}
