package dev.msgsend.bench;

import dev.msgsend.host.JavaHost;

/** A key that a Java object's getter serves. */
public class KeyOfBean extends KeyContest {
  public KeyOfBean() {
    super(objc -> {
      JavaHost.enable(objc, member -> member.type() == Bean.class);
      return (kind, size) -> new Bean(size);
    });
  }
}
