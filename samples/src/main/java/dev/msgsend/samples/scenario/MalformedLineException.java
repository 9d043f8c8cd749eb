package dev.msgsend.samples.scenario;

/** A line breaks the scenario format, or names something that no earlier line declared. */
final class MalformedLineException extends RuntimeException {
  private static final long serialVersionUID = 1;

  final int line;

  MalformedLineException(int line, String problem) {
    super(problem);
    this.line = line;
  }
}
