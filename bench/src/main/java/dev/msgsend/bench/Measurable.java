package dev.msgsend.bench;

/** The message that the workloads send, as a Java interface. */
public interface Measurable {
  /** A little arithmetic on the argument and one field. */
  int measure(int x);
}
