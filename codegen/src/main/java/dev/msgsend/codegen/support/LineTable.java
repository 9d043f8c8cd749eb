package dev.msgsend.codegen.support;

import dev.msgsend.internal.WeakInterner;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The guest's position for each line number of one generated method. A number stands for itself
 * where it can, so that a Java debugger works. It cannot for a line that takes more than a class
 * file's 16 bits, for a line of an inlined body, or for code that is no guest frame.
 *
 * <p>A stack trace gives only names. Each loader of generated code therefore has a name of its own,
 * and a table is found by name for as long as its loader holds it.
 */
public final class LineTable {
  /** The line of code that is no guest frame, such as the call of a long body's next part. */
  public static final int NO_FRAME = -1;

  private static final String LOADER = "guest-";
  private static final int MAX_NUMBER = 0xFFFF;
  private static final AtomicLong LOADERS = new AtomicLong();
  private static final WeakInterner<String, LineTable> ALL = new WeakInterner<>();

  /** Whether the JVM class and method are named for the guest, as those of eager code are. */
  public final boolean hasGuestNames;

  private final Position routine;

  // Filled while the method is written, and only read afterwards.
  private final Set<Integer> taken = new HashSet<>();
  private int lowestGiven = MAX_NUMBER + 1;
  private final Map<Integer, Integer> numbers = new HashMap<>();
  private final Map<Integer, Integer> lines = new HashMap<>();

  /** What the lines of a specialized routine stand for, counting from 1; otherwise null. */
  private final @Nullable List<Position> inlined;

  /** A table for a routine whose lines are the guest's, or else count the given positions. */
  public LineTable(Position routine, @Nullable List<Position> inlined, boolean hasGuestNames) {
    this.hasGuestNames = hasGuestNames;
    this.routine = routine;
    this.inlined = inlined;
  }

  /** A name for a new loader of generated code. */
  public static String newLoaderName() {
    return LOADER + LOADERS.incrementAndGet();
  }

  public static boolean isGenerated(StackTraceElement frame) {
    String loader = frame.getClassLoaderName();
    return loader != null && loader.startsWith(LOADER);
  }

  /** Notes a line that the routine has. All must be noted before any gets its number. */
  public void expect(int line) {
    taken.add(line);
  }

  /** The number for a line in the class file. Once all numbers are taken it is 0, for no line. */
  public int number(int line) {
    if (line >= 0 && line <= MAX_NUMBER) {
      return line;
    }
    Integer number = numbers.get(line);
    if (number == null) {
      do {
        lowestGiven = Math.max(0, lowestGiven - 1);
      } while (lowestGiven > 0 && taken.contains(lowestGiven));
      number = lowestGiven;
      numbers.put(line, number);
      lines.put(number, number == 0 ? 0 : line);
    }
    return number;
  }

  /** Makes the finished table known. The loader must keep it alive. */
  public void register(ClassLoader loader, String className, String method) {
    taken.clear();
    var unused = ALL.intern(key(loader.getName(), className, method), new Constant(this));
  }

  /** Not a lambda, since linking one would delay the first script. */
  private record Constant(LineTable table) implements Function<String, LineTable> {
    @Override
    public LineTable apply(String key) {
      return table;
    }
  }

  /** The table for a frame of generated code; null if that method holds no body. */
  public static @Nullable LineTable of(StackTraceElement frame) {
    return ALL.get(key(frame.getClassLoaderName(), frame.getClassName(), frame.getMethodName()));
  }

  /**
   * The innermost guest position at a line number, which may be 0; null if it is no guest frame.
   */
  public @Nullable Position position(int number) {
    int line = lines.getOrDefault(number, number);
    if (inlined != null) {
      return line > 0 ? inlined.get(line - 1) : null;
    }
    return line == NO_FRAME ? null : routine.at(line, null);
  }

  private static String key(@Nullable String loader, String className, String method) {
    return loader + "/" + className + "." + method;
  }
}
