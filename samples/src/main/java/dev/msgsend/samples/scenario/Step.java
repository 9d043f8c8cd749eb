package dev.msgsend.samples.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One line of a scenario: an operation with its words, and the events and result that it should
 * give.
 */
record Step(int line, List<String> words, String expected) {
  private static final String ARROW = " => ";
  private static final int MAX_WORDS = 100;

  /** The words of each operation. A word in capitals stands for any; see {@link #toRegex}. */
  private static final Map<String, String> FORMS = Stream.of(
          "class C D IVAR...",
          "new O C",
          "send R SEL V...",
          "add C ±SEL BODY",
          "replace C ±SEL BODY",
          "imp C ±SEL",
          "setimp C ±SEL BODY",
          "exchange C ±SEL D ±SEL",
          "owns C ±SEL",
          "setclass O C",
          "isa R",
          "superclass C",
          "classof R",
          "responds R SEL",
          "kindof R C",
          "memberof R C",
          "addivar C IVAR",
          "hasivar C IVAR",
          "property C NAME",
          "hasproperty C NAME",
          "protocol P PARENT...",
          "adopt C P",
          "adopts C P",
          "conforms R P",
          "associate R KEY V",
          "associated R KEY",
          "kvset O KEY V",
          "kvget O KEY",
          "observe O KEY",
          "unobserve O KEY",
          "asked C ±SEL",
          "resolve C ±SEL YES|NO [BODY]",
          "target C ±SEL TO",
          "signature C ±SEL",
          "invocation C ±SEL ACTION",
          "dnr C ±SEL")
      .collect(
          Collectors.toUnmodifiableMap(form -> form.substring(0, form.indexOf(' ')), form -> form));

  static List<Step> parse(List<String> lines) {
    List<Step> steps = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String text = lines.get(i).replace("\uFEFF", "").replaceAll("\\h+", " ").strip();
      if (!text.isEmpty() && !text.startsWith("#")) {
        steps.add(parse(i + 1, text));
      }
    }
    return steps;
  }

  private static Step parse(int line, String text) {
    int arrow = text.indexOf(ARROW);
    if (arrow < 0) {
      throw new MalformedLineException(line, "expected OP WORD... => EXPECTED");
    }
    String operation = text.substring(0, arrow);
    Step step =
        new Step(line, List.of(operation.split(" ")), text.substring(arrow + ARROW.length()));
    String form = FORMS.get(step.word(0));
    if (form == null) {
      throw step.malformed("there is no operation '" + step.word(0) + "'");
    } else if (step.words.size() > MAX_WORDS) {
      throw step.malformed("a line has at most " + MAX_WORDS + " words");
    } else if (!(" " + operation)
        .matches(Stream.of(form.split(" ")).map(Step::toRegex).collect(Collectors.joining()))) {
      throw step.malformed("expected " + form);
    }
    return step;
  }

  private static String toRegex(String word) {
    return switch (word) {
      case "±SEL" -> " [-+]\\S+";
      case "YES|NO" -> " (YES|NO)";
      case "BODY" -> " ((tag|echo|log|same) \\S+|(get|set) \\S+ \\S+|send \\S+ \\S+ \\S+)";
      case "[BODY]" -> "(" + toRegex("BODY") + ")?";
      case "ACTION" -> " (answer \\S+|invoke \\S+ \\S+( \\S+)?)";
      default -> word.endsWith("...") ? "( \\S+)*" : " \\S+";
    };
  }

  String word(int index) {
    return words.get(index);
  }

  List<String> from(int index) {
    return words.subList(index, words.size());
  }

  /** The selector of a {@code ±SEL} word. */
  String selector(int index) {
    return word(index).substring(1);
  }

  boolean isClassSide(int index) {
    return word(index).startsWith("+");
  }

  MalformedLineException malformed(String problem) {
    return new MalformedLineException(line, problem);
  }
}
