package dev.msgsend.link;

import dev.msgsend.DynRuntime;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.cases.SiteLog;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * How one call site is doing, at the moment of asking. Needs
 * {@link RuntimeOptions#withSiteTracking}.
 */
public final class SiteReport {
  private final SiteLog.Summary site;

  private SiteReport(SiteLog.Summary site) {
    this.site = site;
  }

  /**
   * A report for each living site of {@code runtime} that has run, the worst first: unstable, then
   * megamorphic, then by relinks. The sites that forwarding and observing make are among them, at
   * the position of their first sender. Under adaptive compilation, a site that specialized code
   * has inlined is reported as the interpreter left it.
   */
  public static List<SiteReport> of(DynRuntime runtime) {
    if (!runtime.options().siteTracking()) {
      throw new IllegalStateException(
          "this runtime does not track its sites; make it with withSiteTracking(true)");
    }
    return SiteLog.All.of(runtime).summaries().stream()
        .map(SiteReport::new)
        .sorted(Comparator.comparing((SiteReport report) -> report.site.state())
            .thenComparing(SiteReport::relinks)
            .reversed())
        .toList();
  }

  /** The source file and line, such as {@code Counter.st:14}. */
  public String position() {
    return site.position();
  }

  /**
   * What the site does: {@code send}, {@code call}, {@code ivar}, {@code field} or {@code global}.
   * Later releases may add kinds.
   */
  public String kind() {
    return site.kind();
  }

  /** The name of the selector, ivar, field or global; for a call, {@code call}. */
  public String selector() {
    return site.selector();
  }

  /**
   * {@code cold}, {@code inline}, {@code megamorphic} or {@code unstable}. Later releases may add
   * states.
   */
  public String state() {
    return site.state().toString();
  }

  /**
   * The names of the receivers' classes, up to 32, that the site met while it was cold or inline.
   */
  public List<String> classes() {
    return site.classes();
  }

  /** How often the site has been linked, the first time included. */
  public int relinks() {
    return causes().values().stream().mapToInt(Integer::intValue).sum();
  }

  /**
   * The relinks by cause: {@code first link}, {@code new class}, {@code method changed},
   * {@code changes stopped}, or for a global {@code value changed}. At a field site a new layout
   * counts as a new class, and at a call site new code does.
   */
  public Map<String, Integer> causes() {
    return site.causes();
  }

  /** One line with all of the above. */
  @Override
  public String toString() {
    boolean namesKind = kind().equals("field") || kind().equals("global");
    return position() + " " + (namesKind ? kind() + " " : "") + selector() + " " + state() + ", "
        + relinks() + " relinks " + causes() + ", classes " + classes();
  }
}
