package dev.msgsend.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.msgsend.Closure;
import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.Policy;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Signature;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ClassFilesTest {
  @TempDir
  Path folder;

  /** Its code has no polls, which would only hide what these tests look at. */
  private Fixture dumping() {
    return new Fixture(
        new Fixture.Colons(),
        RuntimeOptions.defaults().withDumpFolder(folder.resolve("dump")).withStopping(false));
  }

  private String javap(String file) {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    int status = ToolProvider.findFirst("javap")
        .orElseThrow()
        .run(out, out, "-c", "-l", folder.resolve("dump").resolve(file).toString());
    assertThat(status).as(text.toString()).isZero();
    return text.toString();
  }

  /** The mnemonics of a class's first static method. */
  private List<String> instructions(String file) {
    String method = javap(file).split("public static ", -1)[1].split("static \\{}", -1)[0];
    return method
        .lines()
        .map(String::strip)
        .filter(line -> line.matches("\\d+: .*"))
        .map(line -> line.split("\\s+", -1)[1])
        .toList();
  }

  @Test
  void aMethodForALiveClassReadsItsIvarsAsFields() {
    Fixture fixture = dumping();
    DynClass account = fixture.declare("Account").ivar("balance", Object.class).register();
    fixture.compiler.method(account, "balance", b -> b.answer(b.ivar("balance")));
    assertThat(instructions("Account$2.class")).containsExactly("aload_0", "getfield", "areturn");
  }

  @Test
  void javapShowsSendsAsInvokedynamicWithLinesAndNames() {
    dumping()
        .declare("Account")
        .sourceFile("Account.st")
        .ivar("balance", Object.class)
        .method("withdraw:", b -> {
          b.line(12);
          Variable amount = b.variable("amount", Object.class, b.argument(0));
          b.setIvar("balance", b.send(b.ivar("balance"), "minus:", amount.get()));
          b.answer(b.self());
        })
        .register();
    assertThat(javap("Account.class"))
        .contains(
            "Compiled from \"Account.st\"",
            "withdraw:(Account, java.lang.Object)",
            "line 12: 0",
            "amount",
            "self");
    assertThat(instructions("Account.class"))
        .containsExactly(
            "aload_0",
            "aload_0",
            "getfield",
            "aload_1",
            "invokedynamic",
            "putfield",
            "aload_0",
            "areturn",
            "invokestatic",
            "athrow");
  }

  @Test
  void equalLiteralsShareASlot() {
    RuntimeOptions options = RuntimeOptions.defaults()
        .withDumpFolder(folder.resolve("dump"))
        .withNumberIdentity(false)
        .withStopping(false);
    Object shared = new Object();
    new Fixture(new Fixture.Colons(), options)
        .declare("Literals")
        .method("run", b -> {
          for (int i = 0; i < 3; i++) {
            for (Object literal : List.of(shared, "text", 1000L, 0.0, -0.0)) {
              b.setGlobal("g", b.constant(literal));
            }
          }
          b.answer(b.nil());
        })
        .register();
    assertThat(javap("Literals.class")
            .lines()
            .filter(line -> line.matches(".*(getstatic|ldc).*(Field \\$|String text).*")))
        .hasSize(15)
        .map(line -> line.substring(line.indexOf('#')))
        .satisfies(slots -> assertThat(Set.copyOf(slots)).hasSize(5));
  }

  @Test
  void aCountingLoopIsWhatJavacWouldWrite() {
    dumping()
        .declare("Loop")
        .method("upTo:", Signature.of(long.class, long.class), b -> {
          Variable i = b.variable("i", long.class, b.constant(0));
          b.whileLoop(
              test -> i.get().lessThan(b.argument(0)),
              (round, loop) -> i.set(i.get().plus(b.constant(1))));
          b.answer(i.get());
          b.send(b.self(), "neverSent");
        })
        .register();
    assertThat(instructions("Loop.class"))
        .containsExactly(
            "lconst_0",
            "lstore_3",
            "lload_3",
            "lload_1",
            "lcmp",
            "ifge",
            "lload_3",
            "lconst_1",
            "ladd",
            "lstore_3",
            "goto",
            "lload_3",
            "lreturn");
  }

  @Test
  void testsBranchDirectlyAndArmsReturnDirectly() {
    dumping()
        .declare("Test")
        .method(
            "both:",
            b -> b.answer(b.choose(
                b.self().isInstanceOf(Long.class).and(b.argument(0).isNil().not()),
                yes -> b.self(),
                no -> b.constant(1_000L))))
        .register();
    assertThat(instructions("Test.class"))
        .containsExactly(
            "aload_0",
            "instanceof",
            "ifeq",
            "aload_1",
            "ifnull",
            "aload_0",
            "areturn",
            "getstatic",
            "areturn");
  }

  @Test
  void aStackTraceReadsLikeTheGuestsSource() {
    Fixture f = new Fixture();
    DynClass account = f.declare("Account")
        .sourceFile("Account.st")
        .classMethod("open", b -> {
          b.line(3);
          b.answer(b.send(
              b.self().cast(DynClass.class).call("newInstance"), "withdraw:", b.constant(0)));
        })
        .method("withdraw:", b -> {
          b.line(7);
          b.answer(b.callClosure(b.closure(Signature.objects(0), c -> {
            c.line(8);
            c.answer(c.constant(1).dividedBy(b.argument(0).cast(int.class)));
          })));
        })
        .register();
    Closure script = f.compiler.sourceFile("main.st").script(b -> {
      b.line(1);
      b.answer(b.send(b.constant(account), "open"));
    });
    // Cold at first, then linked.
    for (int i = 0; i < 10; i++) {
      assertThat(Arrays.stream(catchThrowable(script::call).getStackTrace()).map(Object::toString))
          .startsWith(
              "Account$withdraw_$closure.call(Account.st:8)",
              "Account.withdraw:(Account.st:7)",
              "Account$class.open(Account.st:3)",
              "script.call(main.st:1)");
    }
  }

  @Test
  void theSendsOfALongMethodAddNoFrame() {
    Fixture f = new Fixture();
    DynObject divider = f.declare("Divider")
        .sourceFile("Divider.st")
        .method("divide:", b -> {
          b.line(1);
          b.answer(b.constant(1).dividedBy(b.argument(0).cast(int.class)));
        })
        .method("countDown", b -> {
          for (int i = 60; i >= 0; i--) {
            b.line(70 - i);
            b.send(b.self(), "divide:", b.constant(i));
          }
          b.answer(b.nil());
        })
        .register()
        .newInstance();
    assertThat(Arrays.stream(catchThrowable(() -> divider.send("countDown")).getStackTrace())
            .map(Object::toString))
        .startsWith("Divider.divide:(Divider.st:1)", "Divider.countDown(Divider.st:70)");
  }

  static Stream<String> names() {
    return Stream.of(
        "+",
        "<=",
        "[]=",
        "a b",
        "a/b",
        "a.b",
        "a;b",
        "(x)",
        "账户",
        "🙂",
        "<init>",
        "<clinit>",
        "equals",
        "$0",
        "$",
        "int",
        "java.lang.String",
        "dev.msgsend.Closure",
        "..",
        "../outside",
        "..\\outside",
        "a\0b",
        "a\nb",
        "\ud800",
        "x".repeat(4096));
  }

  @ParameterizedTest
  @MethodSource("names")
  void anyStringIsANameAndStaysInTheDumpFolder(String name) throws IOException {
    Fixture f = new Fixture(
        new Policy() {}, RuntimeOptions.defaults().withDumpFolder(folder.resolve("dump")));
    DynClass made = f.declare(name)
        .sourceFile(name)
        .ivar(name, Object.class)
        .classIvar(name, int.class)
        .method(name, Signature.of(boolean.class), b -> {
          Variable local = b.variable(name, Object.class, b.constant(name));
          b.callClosure(b.closure(Signature.of(void.class), c -> c.setIvar(name, local.get())));
          b.answer(b.constant(true));
        })
        .register();
    DynObject object = made.newInstance();
    assertThat(f.compiler
            .function(name, Signature.objects(0), b -> b.answer(b.send(b.constant(object), name)))
            .call())
        .isEqualTo(true);
    assertThat(object.getIvar(name)).isEqualTo(name);
    assertThat(made.name()).isEqualTo(name);
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files.filter(Files::isRegularFile))
          .hasSize(5)
          .allMatch(file -> file.getParent().equals(folder.resolve("dump")));
    }
  }

  @Test
  void namesThatMangleAlikeStayApart() {
    Fixture f = new Fixture();
    List<String> names = List.of("<", "$less", "$less$2");
    ClassBuilder builder = f.declare("Alike");
    names.forEach(
        name -> builder.ivar(name, String.class).method(name, b -> b.answer(b.ivar(name))));
    DynObject object = builder.register().newInstance();
    names.forEach(name -> object.setIvar(name, name));
    assertThat(names.stream().map(name -> object.send(name))).isEqualTo(names);
  }

  @Test
  void theFrameOfAFunctionHasTheClassName() {
    Closure divide = new Fixture()
        .compiler
        .className("Maths")
        .function(
            "divide",
            Signature.of(int.class, int.class),
            b -> b.answer(b.constant(1).dividedBy(b.argument(0))));
    assertThat(catchThrowable(() -> divide.call(0)).getStackTrace()[0].getClassName())
        .isEqualTo("Maths$divide");
  }

  @Test
  void nestedSendsHaveTypesOfTheirOwnOnlyWhereTheJitNeedsThat() {
    Fixture f = dumping();
    ClassBuilder chain = f.declare("Chain").method("step0:", b -> b.answer(b.argument(0)));
    for (int i = 1; i <= 40; i++) {
      String next = "step" + (i - 1) + ":";
      chain.method(
          "step" + i + ":",
          b -> b.answer(
              b.send(b.self(), next, b.argument(0).cast(long.class).plus(b.constant(1L)))));
    }
    DynObject object = chain.register().newInstance();
    for (long i = 0; i < 100; i++) {
      assertThat(object.send("step40:", i)).isEqualTo(i + 40);
    }
    List<String> siteTypes = javap("Chain.class")
        .lines()
        .filter(line -> line.contains("invokedynamic"))
        .map(line -> line.substring(line.indexOf('(')))
        .toList();
    assertThat(siteTypes).hasSize(40);
    assertThat(Set.copyOf(siteTypes.subList(0, 8)))
        .hasSize(Runtime.version().feature() >= 25 ? 8 : 1);
  }
}
