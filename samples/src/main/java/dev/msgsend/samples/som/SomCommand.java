package dev.msgsend.samples.som;

import static java.util.Objects.requireNonNull;

import dev.msgsend.RuntimeOptions;
import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command line of SOM. */
@Command(name = "som", description = "Runs a program in SOM, a small Smalltalk.")
public final class SomCommand implements Callable<Integer> {
  private static final String EXAMPLES =
      "Hello.som, Primes.som, Proxy.som, Shapes.som and Swizzle.som";

  private final RuntimeOptions options;
  private @Nullable CommandSpec spec;

  @Option(
      names = {"-cp", "--class-path"},
      paramLabel = "A:B",
      description =
          "Folders of classes, searched after the file's own and before the built-in kernel.")
  private String classPath = "";

  @Option(names = "--sites", description = "Prints the worst call sites when the program ends.")
  private boolean sites;

  @Parameters(
      index = "0",
      paramLabel = "File.som",
      description = "The class to run. Without -cp, the examples " + EXAMPLES + " are built in.")
  private Path file = Path.of("");

  @Parameters(
      index = "1..*",
      paramLabel = "ARGUMENT",
      description = "Passed to the class's run: method.")
  private List<String> arguments = new ArrayList<>();

  /** The command with the default options. */
  public SomCommand() {
    this(RuntimeOptions.defaults());
  }

  SomCommand(RuntimeOptions options) {
    this.options = options;
  }

  @Spec
  void setSpec(CommandSpec spec) {
    this.spec = spec;
    spec.parser().stopAtPositional(true); // Options after the file are the program's.
  }

  @Override
  public Integer call() {
    CommandLine commandLine = requireNonNull(spec).commandLine();
    PrintWriter err = commandLine.getErr();
    try {
      return program().run(commandLine.getOut(), err);
    } catch (SomError | InvalidPathException e) {
      err.println(e.getMessage());
      return 1;
    }
  }

  private Program program() {
    String name = String.valueOf(file.getFileName()).replaceFirst("\\.som$", "");
    List<Path> folders = new ArrayList<>(List.of(file.resolveSibling("")));
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      if (!Files.isDirectory(Path.of(entry))) {
        throw new SomError(entry, "expected a folder on the class path, but there is none");
      } else if (!entry.isEmpty()) {
        folders.add(Path.of(entry));
      }
    }
    boolean bare = file.getParent() == null;
    boolean exists = Files.isRegularFile(file.resolveSibling(name + ".som"));
    boolean example = !exists && bare && classPath.isEmpty();
    ClassPath path =
        new ClassPath(folders, example ? List.of("examples", "kernel") : List.of("kernel"));
    if (!exists && (!bare || path.find(name).isEmpty())) {
      throw new SomError(
          file.toString(),
          Files.exists(file)
              ? "expected a file whose name ends in .som"
              : "no such file" + (example ? "; the built-in examples are " + EXAMPLES : ""));
    } else if (!Scanner.NAME.matcher(name).matches()) {
      throw new SomError(file.toString(), "expected the file to be named after its class");
    }
    List<String> all = new ArrayList<>(List.of(name));
    all.addAll(arguments);
    return new Program(path, all, options.withSiteTracking(sites));
  }
}
