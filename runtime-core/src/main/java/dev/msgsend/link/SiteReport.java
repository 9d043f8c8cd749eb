package dev.msgsend.link;

import dev.msgsend.DynRuntime;
import dev.msgsend.RuntimeOptions;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How one call site is doing, at the moment of asking. Needs
 * {@link RuntimeOptions#withSiteTracking}.
 */
public final class SiteReport {
  private final String position;
  private final String selector;
  private final SiteState state;
  private final List<String> classes;
  private final Map<String, Integer> causes;

  SiteReport(
      String position,
      String selector,
      SiteState state,
      Set<String> classes,
      Map<String, Integer> causes) {
    this.position = position;
    this.selector = selector;
    this.state = state;
    this.classes = List.copyOf(classes);
    this.causes = Collections.unmodifiableMap(new LinkedHashMap<>(causes));
  }

  /**
   * A report for each living site of {@code runtime} that has run, the worst first: unstable, then
   * megamorphic, then by relinks. The sites that forwarding and observing make are among them, at
   * the position of their first sender.
   */
  public static List<SiteReport> of(DynRuntime runtime) {
    if (!runtime.options().siteTracking()) {
      throw new IllegalStateException(
          "this runtime does not track its sites; make it with withSiteTracking(true)");
    }
    return SiteLog.All.of(runtime).living().stream()
        .flatMap(log -> log.report().stream())
        .sorted(Comparator.comparing((SiteReport report) -> report.state)
            .thenComparing(SiteReport::relinks)
            .reversed())
        .toList();
  }

  /** The source file and line, such as {@code Counter.st:14}. */
  public String position() {
    return position;
  }

  /** The name of the selector. */
  public String selector() {
    return selector;
  }

  /**
   * {@code cold}, {@code inline}, {@code megamorphic} or {@code unstable}. Later releases may add
   * states.
   */
  public String state() {
    return state.toString();
  }

  /**
   * The names of the receivers' classes, up to 32, that the site met while it was cold or inline.
   */
  public List<String> classes() {
    return classes;
  }

  /** How often the site has been linked, the first time included. */
  public int relinks() {
    return causes.values().stream().mapToInt(Integer::intValue).sum();
  }

  /**
   * The relinks by cause: {@code first link}, {@code new class}, {@code method changed} or
   * {@code changes stopped}.
   */
  public Map<String, Integer> causes() {
    return causes;
  }

  /** One line with all of the above. */
  @Override
  public String toString() {
    return position + " " + selector + " " + state + ", " + relinks() + " relinks " + causes
        + ", classes " + classes;
  }
}
