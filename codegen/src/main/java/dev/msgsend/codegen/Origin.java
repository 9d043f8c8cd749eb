package dev.msgsend.codegen;

import org.jspecify.annotations.Nullable;

/** Where code comes from, in the guest's terms, for error messages. */
record Origin(
    @Nullable String className,
    boolean classSide,
    @Nullable String selector,
    @Nullable String sourceFile) {

  BuildException error(int line, String problem) {
    return error(line, problem, null);
  }

  BuildException error(int line, String problem, @Nullable Throwable cause) {
    StringBuilder where = new StringBuilder();
    if (className != null && selector != null) {
      where.append(classSide ? "+[" : "-[").append(className + " " + selector + "]");
    } else {
      where.append(className != null ? "class " + className : selector);
    }
    if (sourceFile != null) {
      where.append(", ").append(sourceFile).append(line > 0 ? ":" + line : "");
    } else if (line > 0) {
      where.append(", line ").append(line);
    }
    return new BuildException(where + ": " + problem, className, selector, line, cause);
  }
}
