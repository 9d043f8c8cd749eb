package dev.msgsend.bench;

import dev.msgsend.DynClass;
import dev.msgsend.Implementation;
import java.util.List;
import java.util.stream.IntStream;

/** More keys of one class than a site inlines, in random order. They all have the same getter. */
public class ManyKeys extends KeyContest {
  private static final List<String> NAMES =
      IntStream.range(0, 32).mapToObj(i -> "key" + i).toList();

  public ManyKeys() {
    super(NAMES, objc -> {
      DynClass node = Loops.nodeClass(objc);
      Implementation getter = node.methods().find("size").orElseThrow().implementation();
      NAMES.forEach(name -> node.methods().add(name, getter));
      return instancesOf(node);
    });
  }
}
