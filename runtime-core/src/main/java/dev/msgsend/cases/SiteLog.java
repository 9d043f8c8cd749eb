package dev.msgsend.cases;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynRuntime;
import dev.msgsend.internal.WeakList;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The history of one tracked site. It lives as long as its site. */
public final class SiteLog {
  private static final int MAX_CLASSES = 32;

  public static final class All {
    private final WeakList<SiteLog> logs = new WeakList<>();

    /**
     * Given the class of the nearest frame outside the runtime, the guest position that is running;
     * null if the frame's own file and line will do.
     */
    public volatile @Nullable Function<Class<?>, @Nullable String> locator;

    public static All of(DynRuntime runtime) {
      return runtime.service(All.class, same -> new All());
    }

    synchronized void add(SiteLog log) {
      logs.add(new WeakReference<>(log));
    }

    /** One for each living site that has run. A linked site replaces the interpreter's. */
    public List<Summary> summaries() {
      List<Summary> all =
          living().stream().flatMap(log -> log.summary().stream()).toList();
      Set<List<String>> linked = all.stream()
          .filter(each -> !each.isInterpreted)
          .map(Summary::place)
          .collect(Collectors.toSet());
      return all.stream()
          .filter(each -> !each.isInterpreted || !linked.contains(each.place()))
          .toList();
    }

    private synchronized List<SiteLog> living() {
      return logs.living();
    }
  }

  /** A log at one moment. */
  public record Summary(
      String position,
      String kind,
      String selector,
      SiteState state,
      List<String> classes,
      Map<String, Integer> causes,
      boolean isInterpreted) {
    private List<String> place() {
      return List.of(position, kind, selector);
    }
  }

  private final Access access;
  private final boolean isInterpreted;

  private final Set<String> classes = new LinkedHashSet<>();
  private final Map<String, Integer> causes = new LinkedHashMap<>();
  private @Nullable String position;
  private SiteState state = SiteState.COLD;

  private SiteLog(Access access, @Nullable String position) {
    this.access = access;
    this.position = position;
    this.isInterpreted = position != null;
  }

  /**
   * A log for a site, or null if the runtime tracks none. One in the interpreter gives its
   * position; any other is found as it runs.
   */
  public static @Nullable SiteLog open(Access access, @Nullable String position) {
    if (!access.runtime.options().siteTracking() || access.needsNoCases()) {
      return null;
    }
    SiteLog log = new SiteLog(access, position);
    All.of(access.runtime).add(log);
    return log;
  }

  /** Notes a run with these operands. */
  public void saw(@Nullable Object[] operands) {
    int index = access.receiver;
    DynClass isa = index < 0
        ? null
        : operands[index] instanceof DynObject object
            ? object.isa()
            : access.runtime.classOf(operands[index]);
    synchronized (this) {
      if (position == null) {
        position = callerPosition();
      }
      if (isa != null && classes.size() < MAX_CLASSES) {
        classes.add(isa.toString());
      }
    }
  }

  /** Notes a link, for a case that has ended or else for a new one. */
  public void relinked(SiteState newState, boolean afterChange) {
    String change = access.receiver < 0 ? "value changed" : "method changed";
    relinked(newState, afterChange ? change : "new class");
  }

  /** Notes a link. The first one has no other cause. */
  public synchronized void relinked(SiteState newState, String cause) {
    state = newState;
    causes.merge(causes.isEmpty() ? "first link" : cause, 1, Integer::sum);
  }

  private synchronized Optional<Summary> summary() {
    return Optional.ofNullable(position)
        .filter(known -> isInterpreted || state != SiteState.MEGAMORPHIC || !access.delegates())
        .map(known -> new Summary(
            known,
            access.kind,
            access.name(),
            state,
            List.copyOf(classes),
            Collections.unmodifiableMap(new LinkedHashMap<>(causes)),
            isInterpreted));
  }

  /** The site is running, so the nearest frame outside the library is where it stands. */
  private String callerPosition() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(frames ->
            frames.filter(frame -> !isLibrary(frame.getDeclaringClass())).findFirst())
        .map(this::positionOf)
        .orElse("unknown");
  }

  private String positionOf(StackWalker.StackFrame frame) {
    Function<Class<?>, @Nullable String> locator = All.of(access.runtime).locator;
    String located = locator == null ? null : locator.apply(frame.getDeclaringClass());
    return located != null
        ? located
        : position(
            Objects.requireNonNullElse(frame.getFileName(), frame.getClassName()),
            frame.getLineNumber());
  }

  public static String position(String file, int line) {
    return line > 0 ? file + ":" + line : file;
  }

  private static boolean isLibrary(Class<?> type) {
    return List.of(
                "dev.msgsend",
                "dev.msgsend.spi",
                "dev.msgsend.cases",
                "dev.msgsend.site",
                "dev.msgsend.variants",
                "dev.msgsend.link",
                "dev.msgsend.objc",
                "dev.msgsend.host")
            .contains(type.getPackageName())
        && Objects.equals(type.getProtectionDomain(), SiteLog.class.getProtectionDomain());
  }
}
