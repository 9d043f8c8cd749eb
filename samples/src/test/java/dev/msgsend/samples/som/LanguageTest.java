package dev.msgsend.samples.som;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.RuntimeOptions;
import dev.msgsend.samples.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LanguageTest {
  @TempDir
  Path folder;

  /** Each line of the table is an expression, an arrow, and what the expression prints. */
  private void check(RuntimeOptions options, String table, String members, String... others)
      throws IOException {
    List<String[]> rows = table.lines().map(line -> line.split(" => ", 2)).toList();
    String prints = rows.stream()
        .map(row -> "[ " + row[0] + " ] value println.\n")
        .collect(Collectors.joining());
    if (others.length > 0) {
      Som.save(folder, others);
    }
    String main = Som.save(folder, "Main = ( | a b | run = (\n" + prints + ")\n" + members + ")");
    assertThat(Som.output(Som.run(options, "-cp", folder.toString(), main)))
        .containsExactlyElementsOf(rows.stream().map(row -> row[1]).toList());
  }

  private void check(String table, String members, String... others) throws IOException {
    for (Named<RuntimeOptions> mode : Som.modes().toList()) {
      check(mode.getPayload(), table, members, others);
    }
  }

  @Test
  void integersGrowPastALongAndShrinkBack() throws IOException {
    check("""
        9223372036854775807 + 1 => 9223372036854775808
        -9223372036854775808 - 1 => -9223372036854775809
        4294967296 * 2147483648 => 9223372036854775808
        -4294967296 * 2147483648 => -9223372036854775808
        -9223372036854775808 / -1 => 9223372036854775808
        -9223372036854775808 abs => 9223372036854775808
        1 << 63 => 9223372036854775808
        #(7 8) at: (1 << 64) - 18446744073709551614 => 8
        (1 << 70) % -9 => -2
        (1 << 70) >>> 68 => 4
        1 >>> 64 => 0
        (1 << 140) sqrt => 1180591620717411303424
        7 / 2.0 => 3
        1 + 0.5 => 1.5
        1 < (Double fromString: 'x') => false
        100000000000000000000.0 round => 100000000000000000000
        a := 0. 9223372036854775806 to: 9223372036854775807 do: [ :i | a := a + 1 ]. a => 2
        1 atRandom => 0
        """, "");
  }

  @ParameterizedTest
  @MethodSource(Som.MODES)
  void blocksShareVariablesAndReturnFromTheirMethod(RuntimeOptions options) throws IOException {
    check(options, """
        a := self counterFrom: 5. a value. a value => 7
        a := Array new: 2. 1 to: 2 do: [ :i | | n | n := i * 10. a at: i put: [ n + i ] ]. (a at: 1) value => 11
        1 to: 2 do: [ :i | | fresh | b := fresh. fresh := i ]. b => nil
        self firstOver: 4 => 5
        self leaky value => 42
        a := [ b < 3 ]. b := 0. a whileTrue: [ b := b + 1 ]. b => 3
        self throughForwarding => left
        """, """
        counterFrom: n = ( ^[ n := n + 1 ] )
        firstOver: n = ( #(1 5 9) do: [ :each | each > n ifTrue: [ ^each ] ]. ^0 )
        leaky = ( ^[ ^1 ] )
        escapedBlock: block = ( ^42 )
        throughForwarding = ( self unknown: [ ^'left' ]. ^'stayed' )
        doesNotUnderstand: selector arguments: values = ( (values at: 1) value )
        """);
  }

  @Test
  void anArrayHoldsAnyKindAndNumbersHaveNoIdentity() throws IOException {
    check("""
        a := Array new: 9. 1 to: 8 do: [ :i | a at: i put: i ]. a at: 9 => nil
        1 to: 9 do: [ :i | a at: i put: (i < 7 ifTrue: [ i ] ifFalse: [ i // 2 ]) ]. a at: 6 => 6
        a at: 7 => 3.5
        1 to: 9 do: [ :i | a at: i put: i < 5 ]. a at: 4 => true
        (0.5 + 1.0) == 1.5 => true
        (1 << 70) == (1 << 70) => true
        a == a => true
        (Array new: 0) == (Array new: 0) => false
        """, "");
  }

  @Test
  void controlFlowSentToOtherReceiversIsARealSend() throws IOException {
    check("""
        self orElse: 1 => 1
        self orElse: Maybe new => 2
        a := Maybe new and: [ b := 3 ]. a value. b => 3
        self twice => 2
        self early => early
        Maybe new to: 3 do: [ :x | x * 2 ] => 6
        a := 0. 1 to: 2.5 do: [ :i | a := a + i ]. a => 3
        false or: 7 => 7
        true perform: #ifTrue: withArguments: #(8) => 8
        """, """
        orElse: x = ( ^x ifNil: [ 2 ] )
        twice = ( | n | n := 0. Maybe new ifTrue: [ n := n + 1 ]. ^n )
        early = ( Maybe new ifTrue: [ true ifTrue: [ ^'early' ] ]. ^'late' )
        """, """
        Maybe = (
          ifNil: block = ( ^block value )
          and: block = ( ^block )
          ifTrue: block = ( block value. block value )
          to: n do: block = ( ^block value: n )
        )""");
  }

  @ParameterizedTest
  @MethodSource(Som.MODES)
  void reflectionReachesClassesFieldsAndMethods(RuntimeOptions options) throws IOException {
    check(options, """
        Object class superclass => Class
        Main class class class class => Metaclass
        self instVarAt: 2 put: 5. self instVarNamed: #b => 5
        Main fields at: 2 => #b
        (Main methods at: 2) holder => Main
        (Main methods at: 2) invokeOn: self with: #() => mine
        (Object methods at: 1) class => Primitive
        self perform: #asString inSuperclass: Object => instance of Main
        self perform: #absent inSuperclass: Object => #absent
        super absent: 1 => #absent:
        self sum => 3000
        Integer methods at: 1 put: (Integer methods at: 3). self sum => 0
        system global: #Late put: 1. Late => 1
        system global: #Late put: 2. Late => 2
        '' asSymbol length => 0
        """, """
        asString = ( ^'mine' )
        sum = ( | n | n := 0. 1 to: 1000 do: [ :i | n := n + 3 ]. ^n )
        doesNotUnderstand: selector arguments: values = ( ^selector )
        """);
  }

  @ParameterizedTest
  @MethodSource(Som.MODES)
  void storingIntoMethodsSwizzlesAWarmSite(RuntimeOptions options) {
    assertThat(Som.output(Som.run(options, "Swizzle.som")))
        .containsExactly(
            "after 100000 rounds the sum is 100000", "after 200000 rounds the sum is 100100000");
  }

  @Test
  void aSiteThatMeetsManyBlocksStillTellsTheirClassesApart() throws IOException {
    check(
        """
        1 to: 50 do: [ :i | a := (self apply: [ :x | x + 1 ]) + (self apply: [ :x | x + 2 ]) + (self apply: [ :x | x + 3 ]) ]. a => 36
        self apply: [ :x | x + 4 ] => 14
        self apply: [ 0 ] => no parameter
        """,
        "apply: block = ( ^block value: 10 )",
        "Block1 = Block ( value: x = ( ^'no parameter' ) )");
  }

  @Test
  void restartRepeatsAMethodOfBlock() throws IOException {
    check("a := 0. [ a := a + 1 ] until: 5. a => 5", "", """
        Block = (
          value = primitive
          restart = primitive
          until: n = ( self value = n ifFalse: [ self restart ] )
        )""");
  }

  @Test
  void theExamplesRunOnTheKernel() {
    assertThat(Som.output(Run.of("som", "Hello.som", "Ada", "--help")))
        .containsExactly("Hello, Ada!", "Hello, --help!");
    assertThat(Som.output(Run.of("som", "Primes.som")))
        .containsExactly(
            "primes below 100000: 9592",
            "product of those below 100: 2305567963945518424753102147331756070");
    assertThat(Som.output(Run.of("som", "Proxy.som"))).containsSequence("forwarding at: 3", "four");
  }

  @Test
  void anEarlierFolderShadowsALaterOne(@TempDir Path first, @TempDir Path second)
      throws IOException {
    Som.save(first, "Lib = ( ---- which = ( ^1 ) )");
    Som.save(second, "Lib = ( ---- which = ( ^2 ) )");
    String main = Som.save(folder, "Main = ( run = ( system exit: 40 + Lib which ) )");
    assertThat(Run.of("som", "-cp", first + File.pathSeparator + second, main).status())
        .isEqualTo(41);
  }

  @Test
  void theSiteReportNamesASwizzledSite() {
    Run run = Run.of("som", "--sites", "Swizzle.som");
    assertThat(run.err().lines().findFirst().orElseThrow())
        .matches("\\d+ call sites ran. The worst:");
    assertThat(run.err())
        .contains("Swizzle.som:10 one inline, 2 relinks {first link=1, method changed=1}");
  }

  @Test
  void theSiteReportSaysWhyAHotSendIsNotInlined(@TempDir Path place) throws IOException {
    Path file = Files.writeString(place.resolve("Fib.som"), """
        Fib = (
          fib: n = ( ^ n < 2 ifTrue: [ n ] ifFalse: [ (self fib: n - 1) + (self fib: n - 2) ] )
          run = ( self fib: 25 )
        )
        """);
    assertThat(Run.of("som", "--sites", file.toString()).err())
        .contains("Fib.som:2): not inlined: Fib fib: is recursive");
  }
}
