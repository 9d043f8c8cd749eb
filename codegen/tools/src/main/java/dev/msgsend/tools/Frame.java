package dev.msgsend.tools;

import dev.msgsend.DynRuntime;
import dev.msgsend.codegen.GuestFrame;
import dev.msgsend.codegen.LiveFrame;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A guest frame as it was at one moment. An unavailable variable has the value {@code ABSENT}.
 *
 * @param live null if only its position is known
 */
record Frame(
    GuestFrame position,
    @Nullable LiveFrame live,
    Map<String, @Nullable Object> locals,
    Map<String, @Nullable Object> captured) {
  static Frame of(LiveFrame live) {
    Frame frame = new Frame(live.position(), live, new LinkedHashMap<>(), new LinkedHashMap<>());
    if (live.self() != DynRuntime.ABSENT) {
      frame.locals.put("self", live.self());
    }
    for (String name : live.variables()) {
      (live.isCaptured(name) ? frame.captured : frame.locals).put(name, live.get(name));
    }
    return frame;
  }

  static Frame of(GuestFrame position) {
    return new Frame(position, null, Map.of(), Map.of());
  }
}
