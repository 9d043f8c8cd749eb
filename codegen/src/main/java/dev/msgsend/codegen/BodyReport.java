package dev.msgsend.codegen;

import dev.msgsend.DynRuntime;
import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.interpret.Tiering;
import dev.msgsend.codegen.load.CompilerState;
import dev.msgsend.codegen.record.Recorder;
import dev.msgsend.codegen.specialize.RemarkLog;
import dev.msgsend.codegen.specialize.Tiers;
import dev.msgsend.codegen.support.Position;
import java.util.Comparator;
import java.util.List;

/**
 * How one body is doing under adaptive compilation, at the moment of asking: what runs it, what was
 * inlined into it, what keeps it slow, and why its earlier code was given up. Needs
 * {@link dev.msgsend.RuntimeOptions#withSiteTracking}.
 */
public final class BodyReport {
  private final String name;
  private final String tier;
  private final int versions;
  private final List<String> inlined;
  private final List<String> exits;
  private final List<String> remarks;

  private BodyReport(AdaptiveBody body, RemarkLog log) {
    Tiering tiering = body.tiering;
    this.name = body.profile().routine.header.position().toString();
    this.tier = tiering.tier();
    this.versions = tiering.versions();
    this.inlined = tiering.inlined().stream().map(Position::toString).toList();
    this.exits = tiering.losses().stream()
        .map(loss -> loss.position() + ": " + loss.cause())
        .toList();
    this.remarks = log.get(body);
  }

  /**
   * Returns a report for each living body of the runtime that has run, those with the most exits
   * first. A body that was compiled as it was declared has none.
   *
   * @throws IllegalStateException if the runtime does not track its sites
   */
  public static List<BodyReport> of(DynRuntime runtime) {
    if (!runtime.options().siteTracking()) {
      throw new IllegalStateException(
          "this runtime does not track its sites; make it with withSiteTracking(true)");
    }
    return Tiers.of(CompilerState.of(runtime)).tracked().stream()
        .map(body -> new BodyReport(body, RemarkLog.of(runtime)))
        .sorted(Comparator.comparing((BodyReport report) -> report.exits.size())
            .thenComparing(BodyReport::versions)
            .reversed())
        .toList();
  }

  /**
   * Returns the body's name as a {@link GuestFrame} gives it, such as {@code Account withdraw:}.
   */
  public String name() {
    return name;
  }

  /**
   * Returns {@code interpreted}, {@code specialized} or {@code general}, which is compiled with no
   * guesses. A body counts as compiled if one of its loops is.
   */
  public String tier() {
    return tier;
  }

  /** Returns how often the body or one of its loops has been specialized. */
  public int versions() {
    return versions;
  }

  /** Returns the names of the bodies that are inlined in the latest version. */
  public List<String> inlined() {
    return inlined;
  }

  /**
   * Returns what ended each version, with the guest's line, such as {@code Account withdraw:
   * (Account.st:7): a receiver of another class}.
   */
  public List<String> exits() {
    return exits;
  }

  /**
   * Returns what is slow in the latest compiled code, the hottest first, such as {@code fib
   * (fib.src:3): not inlined: fib is recursive}. Each remark has the guest's line, one of these
   * words, and the reason.
   *
   * <ul>
   *   <li>{@code not inlined}: a hot send, call or access is still a call.
   *   <li>{@code boxed}: a number in hot code stays in a box, or is given one.
   *   <li>{@code allocated}: a closure, an array or an open object is made, since it escapes.
   *   <li>{@code general}: the body or a loop is not specialized at all.
   * </ul>
   *
   * <p>Remarks on a loop that was compiled on its own follow those on the whole body. The reasons
   * are for people, and their wording may change.
   */
  public List<String> remarks() {
    return remarks;
  }

  /** Returns all but the {@link #remarks}, with one more line for each exit. */
  @Override
  public String toString() {
    StringBuilder text =
        new StringBuilder(name + " " + tier + ", " + Recorder.count(versions, "version"));
    text.append(inlined.isEmpty() ? "" : ", inlined " + inlined);
    exits.forEach(exit -> text.append("\n  exit at ").append(exit));
    return text.toString();
  }
}
