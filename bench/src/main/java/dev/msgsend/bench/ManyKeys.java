package dev.msgsend.bench;

import dev.msgsend.Signature;
import dev.msgsend.codegen.ClassBuilder;
import java.util.List;

/** More keys of one class than a site inlines, in random order, each with a getter of its own. */
public class ManyKeys extends KeyContest {
  private static final List<String> NAMES =
      List.of("a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p");

  /** The Java receiver. */
  public record Wide(
      int a,
      int b,
      int c,
      int d,
      int e,
      int f,
      int g,
      int h,
      int i,
      int j,
      int k,
      int l,
      int m,
      int n,
      int o,
      int p) {}

  public ManyKeys() {
    super(NAMES, (kind, n) -> new Wide(n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n), objc -> {
      ClassBuilder wide = ClassBuilder.subclass(objc.root(), "Wide").ivar("size", int.class);
      NAMES.forEach(name ->
          wide.method(name, Signature.of(int.class), body -> body.answer(body.ivar("size"))));
      return instancesOf(wide.register());
    });
  }
}
