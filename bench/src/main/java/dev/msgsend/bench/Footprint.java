package dev.msgsend.bench;

import dev.msgsend.codegen.ClassBuilder;
import dev.msgsend.objc.ObjcRuntime;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Measures what JMH cannot: memory, start-up and stack depth, each in a JVM of its own. */
public final class Footprint {
  private Footprint() {}

  /** With no argument, takes every measurement; a fork gets the name of one. */
  public static void main(String[] arguments) throws Throwable {
    if (arguments.length == 0) {
      fork("first-send");
      fork("cold-sites");
      fork("2000");
      fork("20000");
      fork("depth", "-Xint", "-Xss1m");
      return;
    }
    switch (arguments[0]) {
      case "first-send" -> firstSend();
      case "cold-sites" -> coldSites();
      case "depth" -> RecursionDepth.print();
      default -> classes(Integer.parseInt(arguments[0]));
    }
  }

  private static void fork(String measurement, String... flags)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(
        List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(List.of(flags));
    command.addAll(List.of(
        "-cp", System.getProperty("java.class.path"), Footprint.class.getName(), measurement));
    if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
      throw new IllegalStateException("the measurement " + measurement + " failed");
    }
  }

  private static void firstSend() {
    long start = System.nanoTime();
    defineAndSend(ObjcRuntime.create(), "First");
    System.out.printf("a runtime, a class and the first send: %d ms%n", millisSince(start));
  }

  private static void coldSites() throws Throwable {
    Object receiver = Guest.instance(ManySites.GUEST.kinds.get(0), 1);
    MethodHandle warmUp = ManySites.sends();
    warmUp.invoke(receiver);
    MethodHandle sites = ManySites.sends();
    long before = memoryInUse(List.of(warmUp, sites));
    sites.invoke(receiver);
    System.out.printf(
        "a cold site: %d bytes%n",
        (memoryInUse(List.of(warmUp, sites)) - before) / ManySites.COUNT);
  }

  private static void classes(int count) {
    ObjcRuntime objc = ObjcRuntime.create();
    defineAndSend(objc, "First");
    long before = memoryInUse(objc);
    long start = System.nanoTime();
    for (int i = 0; i < count; i++) {
      defineAndSend(objc, "Class" + i);
    }
    System.out.printf(
        "%,d classes: %,d ms, %,d KB%n",
        count, millisSince(start), (memoryInUse(objc) - before) / 1024);
  }

  private static void defineAndSend(ObjcRuntime objc, String name) {
    ClassBuilder.subclass(objc.root(), name)
        .ivar("size", int.class)
        .method(Guest.MEASURE, Guest.INT_TO_INT, Guest.measuring(0))
        .register()
        .newInstance()
        .send(Guest.MEASURE, 1);
  }

  private static long millisSince(long start) {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
  }

  /** Heap and metaspace, after a collection that {@code kept} survives. */
  private static long memoryInUse(Object kept) {
    try {
      System.gc();
    } finally {
      Reference.reachabilityFence(kept);
    }
    long metaspace = ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getName().equals("Metaspace"))
        .map(MemoryPoolMXBean::getUsage)
        .mapToLong(usage -> usage.getUsed())
        .sum();
    return metaspace + ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
