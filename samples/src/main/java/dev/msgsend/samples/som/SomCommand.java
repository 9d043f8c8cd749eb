package dev.msgsend.samples.som;

import dev.msgsend.RuntimeOptions;
import dev.msgsend.samples.launch.GuestProgram;
import dev.msgsend.samples.launch.Launcher;
import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of SOM. */
@Command(
    name = "som",
    customSynopsis = "samples som [OPTION...] File.som [ARGUMENT...]",
    description = {
      "Runs a program in SOM, a small Smalltalk.",
      "The arguments go to the run: method of the class in File.som.",
      "Without -cp, the examples " + SomCommand.EXAMPLES + " are built in."
    })
public final class SomCommand extends Launcher {
  static final String EXAMPLES = "Hello.som, Primes.som, Proxy.som, Shapes.som and Swizzle.som";
  private static final String SUFFIX = ".som";

  @Option(
      names = {"-cp", "--class-path"},
      paramLabel = "A:B",
      description =
          "Folders of classes, searched after the file's own and before the built-in kernel.")
  private String classPath = "";

  /** The command in adaptive mode. */
  public SomCommand() {
    this(RuntimeOptions.defaults().withAdaptiveCompilation(true));
  }

  SomCommand(RuntimeOptions options) {
    super(options);
  }

  @Override
  protected boolean takePlainOption(String name, String value) {
    if (!name.equals("-cp")) {
      return false;
    }
    classPath = value;
    return true;
  }

  @Override
  protected GuestProgram program(
      List<String> operands, RuntimeOptions options, PrintWriter out, PrintWriter err)
      throws Refusal {
    if (operands.isEmpty()) {
      throw new Refusal("som needs a File.som; the built-in examples are " + EXAMPLES, USAGE);
    }
    try {
      Path file = Path.of(operands.get(0));
      String name = String.valueOf(file.getFileName());
      int stem = name.length() - SUFFIX.length();
      boolean hasSuffix = name.regionMatches(true, stem, SUFFIX, 0, SUFFIX.length());
      String className = hasSuffix ? name.substring(0, stem) : name;
      ClassPath path = classPathFor(file, className, hasSuffix ? name.substring(stem) : SUFFIX);
      List<String> arguments = new ArrayList<>(operands);
      arguments.set(0, className);
      return new Program(new Universe(path, options, out, err), arguments);
    } catch (SomError | InvalidPathException e) {
      throw new Refusal(String.valueOf(e.getMessage()), Program.FAILURE);
    }
  }

  private ClassPath classPathFor(Path file, String name, String suffix) {
    List<Path> folders = new ArrayList<>(List.of(file.resolveSibling("")));
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      if (!Files.isDirectory(Path.of(entry))) {
        throw new SomError(entry, "expected a folder on the class path, but there is none");
      } else if (!entry.isEmpty()) {
        folders.add(Path.of(entry));
      }
    }
    boolean bare = file.getParent() == null;
    boolean exists = Files.isRegularFile(file.resolveSibling(name + suffix));
    boolean example = !exists && bare && classPath.isEmpty();
    ClassPath path =
        new ClassPath(folders, suffix, example ? List.of("examples", "kernel") : List.of("kernel"));
    if (!exists && (!bare || path.find(name) == null)) {
      throw new SomError(
          file.toString(),
          Files.exists(file)
              ? "expected a file whose name ends in .som"
              : "no such file" + (example ? "; the built-in examples are " + EXAMPLES : ""));
    } else if (!Scanner.isName(name)) {
      throw new SomError(file.toString(), "expected the file to be named after its class");
    } else if (exists && path.isReserved(name)) {
      throw new SomError(
          file.toString(), "expected another name, since " + name + " is a class of the kernel");
    }
    return path;
  }
}
