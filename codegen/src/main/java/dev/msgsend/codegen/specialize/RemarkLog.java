package dev.msgsend.codegen.specialize;

import dev.msgsend.DynRuntime;
import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.ir.Instruction;
import dev.msgsend.codegen.support.Position;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.WeakHashMap;

/** The {@link Remarks} on the latest code of each body, in a runtime that tracks its sites. */
public final class RemarkLog {
  /** For each body, by the start of the loop that was compiled, or {@link Instruction#NONE}. */
  private final Map<AdaptiveBody, TreeMap<Integer, List<String>>> bodies = new WeakHashMap<>();

  private RemarkLog() {}

  public static RemarkLog of(DynRuntime runtime) {
    return runtime.service(RemarkLog.class, unused -> new RemarkLog());
  }

  /** Replaces the remarks on a body or a loop, and on the loops inside it. */
  synchronized void put(AdaptiveBody body, int loop, List<String> remarks) {
    TreeMap<Integer, List<String>> regions = bodies.computeIfAbsent(body, key -> new TreeMap<>());
    int end = loop == Instruction.NONE ? Integer.MAX_VALUE : body.profile().loopEnds()[loop];
    regions.subMap(loop, end).clear();
    regions.put(loop, remarks);
  }

  /** As {@link #put}, for general code. */
  void putGeneral(AdaptiveBody body, int loop, String reason) {
    int line = loop == Instruction.NONE ? 0 : body.profile().routine.at(loop).line;
    Position position = body.profile().routine.header.position();
    put(
        body,
        loop,
        List.of((line > 0 ? position.at(line, null) : position) + ": general: " + reason));
  }

  /** Those on the whole body, and then those on each loop that was compiled on its own. */
  public synchronized List<String> get(AdaptiveBody body) {
    return bodies.getOrDefault(body, new TreeMap<>()).values().stream()
        .flatMap(List::stream)
        .distinct()
        .toList();
  }
}
