package example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.MethodTable;
import dev.msgsend.Policy;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.UnrecognizedSelectorException;
import dev.msgsend.agent.OpenMethods;
import dev.msgsend.host.JavaHost;
import dev.msgsend.objc.ObjcRuntime;
import example.Targets.Base;
import example.Targets.Greeter;
import example.Targets.Tool;
import java.lang.module.ModuleFinder;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** What can be opened, by whom, and what that keeps alive. */
class OpeningTest {
  private static final Implementation LOUD = Implementation.of(call -> call.proceed() + "!");

  private final ObjcRuntime runtime = ObjcRuntime.create();

  @TempDir
  Path folder;

  @BeforeAll
  static void attach() {
    ByteBuddyAgent.install();
  }

  private void assertRefused(Class<?> type, String name, String reason) {
    assertThatThrownBy(() -> OpenMethods.open(runtime, type, name))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void whatCannotBeOpenedIsRefusedWithTheReason() {
    Supplier<String> lambda = () -> "";
    assertRefused(String.class, "length", "it is the JDK's");
    assertRefused(
        ToolProvider.findFirst("javac").orElseThrow().getClass(), "name", "it is the JDK's");
    assertRefused(Base.class, "toString", "java.lang.Object.toString(): it is the JDK's");
    assertRefused(DynRuntime.class, "selector", "part of msgsend");
    assertRefused(ClassWriter.class, "toByteArray", "part of msgsend");
    assertRefused(
        Tool.class, "half", "it is native; open the method that calls it, or name the other");
    assertRefused(Greeter.class, "name", "it is abstract");
    assertRefused(lambda.getClass(), "get", "lambda");
    assertRefused(Tool.class, "new", "no such method");
    assertRefused(Tool.class, "depth(long)", "no such method, only depth(int)");
    OpenMethods.open(runtime, Tool.class, "half()").close();
  }

  @Test
  void aMethodOfAnotherRuntimeIsRefusedAndNothingElseIsOpened() {
    ObjcRuntime other = ObjcRuntime.create();
    try (OpenMethods open = OpenMethods.open(other, Base.class, "last")) {
      open.patch("last", LOUD);
      assertThatThrownBy(() -> OpenMethods.open(runtime, Base.class, "first", "last"))
          .isInstanceOf(IllegalStateException.class)
          .hasMessageEndingWith("open to another runtime; close it there first");
      OpenMethods.open(other, Base.class, "first").close();
      assertThat(new Base().last()).isEqualTo("last!");
    }
    OpenMethods.open(runtime, Base.class, "last").close();
  }

  public static final class WithoutAgent {
    public static void main(String[] arguments) {
      try {
        OpenMethods.open(ObjcRuntime.create(), Base.class, "first").close();
      } catch (IllegalStateException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  @Test
  void aJvmWithoutAnAgentIsToldHowToGetOne() throws Exception {
    assertThat(Jvm.run(WithoutAgent.class)).contains("no agent; start it with -javaagent:");
  }

  @Test
  void aMixinWhoseSelectorsWouldNeverBeSentIsRefused() {
    MethodTable mixin = runtime.newMixin("Deep");
    mixin.add("depth:", LOUD);
    try (OpenMethods open = OpenMethods.open(runtime, Tool.class, "depth")) {
      assertThatThrownBy(() -> open.prepend(mixin)).hasMessageEndingWith("selectors [depth(int):]");
    }
  }

  @Test
  void guestsGainNothingAndMeetAPatchOnce() {
    JavaHost.enable(runtime, member -> !member.name().equals("depth"));
    List<?> classes = runtime.classes();
    Tool tool = new Tool();
    try (OpenMethods open = OpenMethods.open(runtime, Tool.class, "secret", "depth", "put")) {
      open.patch("put", LOUD);
      assertThat(runtime.send(tool, "put:", "text")).isEqualTo("String!");
      assertThat(runtime.classes()).isEqualTo(classes);
      open.patch("put(Object)", Implementation.of(call -> call.superSend("secret()")));
      for (ThrowingCallable each :
          List.<ThrowingCallable>of(() -> runtime.send(tool, "secret()"), () -> tool.put(1))) {
        assertThatThrownBy(each).isInstanceOf(UnrecognizedSelectorException.class);
      }
      for (ThrowingCallable each : List.<ThrowingCallable>of(
          () -> runtime.send(tool, "depth(int):", 0),
          () -> runtime.send(open, "methods"),
          () -> runtime.send(
              JavaHost.statics(OpenMethods.class), "open:::", runtime, Base.class, "last"),
          () -> runtime.send(JavaHost.statics(ByteBuddyAgent.class), "getInstrumentation"))) {
        assertThatThrownBy(each).isInstanceOf(SecurityException.class);
      }
    }
  }

  @Test
  void aClassThatIsNotLoadedSeesAPatchInItsInitializer() {
    DynRuntime bare = new DynRuntime(new Policy() {}, RuntimeOptions.defaults());
    try (OpenMethods open =
        OpenMethods.open(bare, getClass().getClassLoader(), "example.Targets$Lazy", "limit")) {
      open.patch("limit", Implementation.of(call -> 9 + (int) call.proceed()));
      assertThat(Targets.Lazy.LIMIT).isEqualTo(10);
    }
  }

  /** A class {@code Old} with a static {@code String word()} of so many bytes. */
  private URLClassLoader loaderOfOld(int version, int size) throws Exception {
    ClassWriter file = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    file.visit(version, Opcodes.ACC_PUBLIC, "Old", null, "java/lang/Object", null);
    MethodVisitor code = file.visitMethod(
        Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "word", "()Ljava/lang/String;", null, null);
    for (int i = 3; i < size; i++) {
      code.visitInsn(Opcodes.NOP);
    }
    code.visitLdcInsn("old");
    code.visitInsn(Opcodes.ARETURN);
    code.visitMaxs(0, 0);
    Files.write(folder.resolve("Old.class"), file.toByteArray());
    return new URLClassLoader(new URL[] {folder.toUri().toURL()}, null);
  }

  private void assertWordCanBePatched(Class<?> type) throws Exception {
    try (OpenMethods open = OpenMethods.open(runtime, type, "word")) {
      open.patch("word", LOUD);
      assertThat(type.getMethod("word").invoke(null)).isEqualTo("old!");
    }
    assertThat(type.getMethod("word").invoke(null)).isEqualTo("old");
  }

  @ParameterizedTest
  @ValueSource(ints = {Opcodes.V1_1, Opcodes.V1_6, Opcodes.V1_7, Opcodes.V17})
  void aClassOfAnyAgeNeedNotSeeThisLibrary(int version) throws Exception {
    try (URLClassLoader loader = loaderOfOld(version, 3)) {
      assertWordCanBePatched(loader.loadClass("Old"));
    }
  }

  @Test
  void aModuleNeedNotBeOpen() throws Exception {
    Path module =
        Files.writeString(folder.resolve("module-info.java"), "module lib { exports lib; }");
    Path source = Files.writeString(
        folder.resolve("Old.java"),
        "package lib; public class Old { public static String word() { return \"old\"; } }");
    ToolProvider.findFirst("javac")
        .orElseThrow()
        .run(System.out, System.err, "-d", folder.toString(), module.toString(), source.toString());
    ModuleLayer boot = ModuleLayer.boot();
    assertWordCanBePatched(boot.defineModulesWithOneLoader(
            boot.configuration().resolve(ModuleFinder.of(folder), ModuleFinder.of(), Set.of("lib")),
            ClassLoader.getPlatformClassLoader())
        .findLoader("lib")
        .loadClass("lib.Old"));
  }

  @Test
  void aMethodWithNoRoomForTheGuardIsRefusedAndStaysAsItWas() throws Exception {
    try (URLClassLoader loader = loaderOfOld(Opcodes.V17, 65_535)) {
      Class<?> type = loader.loadClass("Old");
      for (DynRuntime each : List.of(runtime, ObjcRuntime.create())) {
        assertThatThrownBy(() -> OpenMethods.open(each, type, "word"))
            .hasMessageContaining("cannot rewrite Old", "too large");
      }
      assertThat(type.getMethod("word").invoke(null)).isEqualTo("old");
    }
  }

  @Test
  void aRuntimeIsKeptUntilItsMethodsAreClosedAndNoLonger() throws InterruptedException {
    OpenMethods open = OpenMethods.open(ObjcRuntime.create(), Base.class, "first");
    WeakReference<?> dropped = new WeakReference<>(open.patch("first", LOUD).runtime());
    for (int round = 0; round < 300; round++) {
      assertThat(new Base().first()).isEqualTo("first!");
    }
    System.gc();
    assertThat(new Base().first()).isEqualTo("first!");
    open.close();
    // The JIT holds on to what it is compiling.
    for (int attempt = 0; attempt < 200 && !dropped.refersTo(null); attempt++) {
      System.gc();
      Thread.sleep(attempt);
    }
    assertThat(dropped.get()).isNull();
    open.close();
  }

  @Test
  void manyThreadsEachProceedByThemselves() throws Exception {
    int threads = 150;
    CyclicBarrier together = new CyclicBarrier(threads);
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try (OpenMethods open = OpenMethods.open(runtime, Tool.class, "depth")) {
      open.patch("depth", Implementation.of(call -> 10 + (int) call.proceed()));
      Callable<Integer> task = () -> {
        together.await();
        return IntStream.range(0, 20).map(round -> new Tool().depth(2)).sum();
      };
      for (Future<Integer> each : pool.invokeAll(Collections.nCopies(threads, task))) {
        assertThat(each.get()).isEqualTo(20 * 32);
      }
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void aThreadThatKeepsCallingGetsOnlyWholeAnswers() throws Exception {
    AtomicBoolean done = new AtomicBoolean();
    FutureTask<Object> calling = new FutureTask<>(() -> {
      while (!done.get()) {
        assertThat(new Base().first()).isIn("first", "first!");
      }
      return null;
    });
    new Thread(calling).start();
    try {
      for (int round = 0; round < 30; round++) {
        try (OpenMethods open = OpenMethods.open(runtime, Base.class, "first")) {
          assertThat(new Base().first()).isEqualTo("first");
          open.patch("first", LOUD);
          assertThat(new Base().first()).isEqualTo("first!");
        }
      }
    } finally {
      done.set(true);
    }
    calling.get();
  }
}
