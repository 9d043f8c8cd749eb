package dev.msgsend.codegen.specialize;

import dev.msgsend.cases.Action;
import dev.msgsend.cases.CaseList.Kept;
import dev.msgsend.codegen.interpret.AdaptiveBody;
import dev.msgsend.codegen.interpret.CaseProfile;
import dev.msgsend.codegen.interpret.Kinds;
import dev.msgsend.codegen.interpret.SiteCache;
import dev.msgsend.codegen.ir.Op;
import dev.msgsend.codegen.ir.Site;
import dev.msgsend.codegen.support.Position;
import dev.msgsend.spi.BuiltIn;
import dev.msgsend.variants.Chooser;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Says, in the user's terms, what one version's hot code does not inline, keeps boxed or allocates.
 * There is one only if the runtime tracks its sites, and it changes nothing in the code.
 */
final class Remarks {
  /** Code is hot if it runs this often for each run of the body's busiest instruction. */
  private static final double HOT = 0.02;

  private static final String IDENTITY = "boxed: number identity is on";

  /** Those of the latest walk, each with its frequency. */
  private final Map<String, Double> noted = new LinkedHashMap<>();

  /** For each frame, how many of its instruction's runs take the path that the walk is on. */
  private final Map<Frame, Double> shares = new HashMap<>();

  /** Why each object is made. It is found by an earlier walk than the one that makes the object. */
  private final Map<Lessons.Allocation, String> escapes = new HashMap<>();

  /** A walk begins, with these parameters. */
  void startWalk(Walk walk, List<Known> inputs) {
    noted.clear();
    shares.clear();
    for (int i = 0; i < inputs.size(); i++) {
      if (inputs.get(i).type == Object.class) {
        staysBoxed(walk, "a parameter", walk.frame.profile.inputKinds[i]);
      }
    }
  }

  /** Those of the latest walk, the hottest first. */
  List<String> texts() {
    return noted.entrySet().stream()
        .sorted(Collections.reverseOrder(Map.Entry.comparingByValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The walk goes on along the path that this share of its instruction's runs take. */
  void follow(Walk walk, double share) {
    shares.put(walk.frame, share);
  }

  /**
   * As {@link Frame#frequency}, which is 0 behind a case that the policy should not inline, however
   * often that runs.
   */
  private double frequency(Frame frame, int position) {
    Frame.Call call = frame.call;
    int[] counts = frame.profile.counts;
    double runs = call == null
        ? frame.frequency(position)
        : frequency(call.frame(), call.position()) * counts[position] / Math.max(1, counts[0]);
    return runs * shares.getOrDefault(frame, 1.0);
  }

  private void note(Walk walk, String text) {
    double frequency = frequency(walk.frame, walk.position);
    if (frequency >= HOT) {
      noted.merge(where(walk) + ": " + text, frequency, Math::max);
    }
  }

  /** Inlined code with no lines, such as a language's own wrapper, has its caller's line. */
  private static Position where(Walk walk) {
    Position own = walk.frame.guestPosition(walk.position);
    Position lined = own;
    while (lined != null && lined.line() == 0) {
      lined = lined.caller();
    }
    return lined != null ? lined : own;
  }

  // Calls

  /** {@link InliningPolicy} has refused a body, which it was told has this frequency. */
  void refused(Walk walk, AdaptiveBody body, double frequency, String refusal) {
    Object name = body.isRecorded() ? body.profile().routine.header.position() : body.name;
    if (frequency == 0 && body.isClosure) {
      notInlined(walk, "meets closures of several bodies");
    } else {
      note(walk, "not inlined: " + name + " " + refusal);
    }
  }

  /** The walk follows the operands that none of these cases take, to an inline cache. */
  void leftToCache(Walk walk, SiteCache cache, List<Kept> cases) {
    double runs = Math.max(1, walk.frame.profile.counts[walk.position]);
    List<Kept> converted =
        cases.stream().filter(each -> CaseProfile.of(each).hasConverted).toList();
    double converts = CaseChoice.total(converted) / runs;
    follow(walk, converts);
    notInlined(walk, "has arguments that must be converted");

    double misses = cache.isOpenEnded() ? 1 - CaseChoice.total(cases) / runs : 0;
    follow(walk, misses);
    if (!cache.isFull()) {
      notInlined(walk, "has met an answer that cannot be cached");
    } else if (cache.kept().size() < cache.access.runtime.options().inlineLimit()) {
      notInlined(walk, "finds something that keeps changing");
    } else {
      notInlined(walk, "has met too many " + whatDiffers(walk));
    }
    follow(walk, converts + misses);
  }

  /** A case runs code that is neither a body nor a variant. */
  void runsJava(Walk walk, Action action, CaseProfile met) {
    if (!(action instanceof Action.Run run)) {
      notInlined(walk, action instanceof Action.Add ? "adds the field" : "cannot be cached");
    } else if (met.variants != null) {
      if (met.variants.hasMetMisfits()
          || met.variants.uses().stream().anyMatch(Chooser.Use::hasDeclined)) {
        notInlined(walk, "has met values that no variant takes");
      }
    } else if (run.answer().code() instanceof BuiltIn.RunsLambda) {
      notInlined(walk, "runs a lambda with no variant");
    } else {
      notInlined(walk, "runs Java code, not a body");
    }
  }

  private void notInlined(Walk walk, String reason) {
    note(walk, "not inlined: " + subject(walk) + " " + reason);
  }

  private static String whatDiffers(Walk walk) {
    return switch (((Site) walk.instruction().op).kind()) {
      case CALL -> "callees";
      case GET_FIELD, SET_FIELD -> "layouts";
      case GET_NAMED_FIELD, SET_NAMED_FIELD -> "names or layouts";
      case SPREAD, SUPER_SPREAD -> "selectors, classes or argument counts";
      default -> "classes";
    };
  }

  // Numbers

  /** The walk's instruction gives a value that is still to be unboxed, if the profile allows. */
  void gave(Walk walk, Known result) {
    if (walk.resultType() == Object.class
        && !walk.bareType(result).isPrimitive()
        && !walk.simplest(result).isConstant()
        && !result.isVirtual()) {
      staysBoxed(walk, subject(walk), walk.frame.profile.kinds[walk.position]);
    }
  }

  private void staysBoxed(Walk walk, String subject, int kinds) {
    if ((kinds & (Kinds.LONG | Kinds.DOUBLE)) == 0) {
      return;
    } else if (!walk.specializer.unboxes) {
      note(walk, IDENTITY);
    } else if (!Kinds.numberType(kinds).isPrimitive()) {
      String others = (kinds & (Kinds.BOOLEAN | Kinds.OTHER)) == 0
          ? "both a long and a double"
          : "both a number and something else";
      note(walk, "boxed: the value of " + subject + " has been " + others);
    } else if (!walk.mayGuess()) {
      note(walk, "boxed: guesses about " + subject + " have failed too often");
    }
  }

  /** A bare value gets a box. {@code joins} tells whether that is where paths meet. */
  void boxed(Walk walk, Class<?> type, boolean joins) {
    if (walk.mayStayBare(type)) {
      if (type != boolean.class) {
        note(walk, "boxed: a " + type + " " + fate(walk, joins));
      }
    } else if (type == long.class || type == double.class) {
      note(walk, IDENTITY);
    } else {
      note(walk, "boxed: a value of type " + type + " is neither a long nor a double");
    }
  }

  // Objects

  /** A virtual object turns out to be needed, and so is all that it holds. */
  void escapes(Walk walk, State in, Known value, boolean joins) {
    escapes(in, value, where(walk), "it", fate(walk, joins));
  }

  private void escapes(State in, Known value, Position where, String user, String fate) {
    Lessons.Allocation allocation = value.allocation;
    if (allocation == null || escapes.containsKey(allocation)) {
      return;
    }
    String what = switch (value.form) {
      case CLOSURE -> "a closure";
      case INSTANCE -> "an object";
      case ARRAY -> "an array";
      case KEYWORDS -> "a map of named arguments";
      case GENERATOR -> "a generator";
      case HOME -> "the home of a non-local return";
      default -> "a variable that closures share";
    };
    escapes.put(
        allocation, "allocated: " + what + " escapes at " + where + ", where " + user + " " + fate);
    for (Known held : value.captures) {
      escapes(in, held, where, "what holds it", fate);
    }
    escapes(in, in.content(value), where, "what holds it", fate);
  }

  /** Notes the objects that the walk's instruction has to make, since they escape. */
  void visit(Walk walk) {
    Lessons lessons = walk.frame.lessons;
    Lessons.Allocation ofSite = lessons.allocation(~walk.position);
    for (Lessons.Allocation each :
        List.of(lessons.allocation(walk.position), ofSite.slot(0), ofSite.slot(1))) {
      String text = escapes.get(each);
      if (text != null) {
        note(walk, text);
      }
    }
  }

  // Words

  /** What the walk's instruction does with a value that it needs as an object. */
  private static String fate(Walk walk, boolean joins) {
    if (joins) {
      return "shares a variable or a result with other values";
    } else if (walk.instruction().op instanceof Site site) {
      return switch (site.kind()) {
        case SET_FIELD, SET_NAMED_FIELD, SET_IVAR, SET_GLOBAL -> "is stored by " + subject(walk);
        default -> "is passed as an object by " + subject(walk);
      };
    }
    return switch (walk.instruction().code) {
      case CALL -> "is passed to Java code as an object";
      case RETURN, UNWIND -> "is returned as an object";
      case SET_IVAR -> "is stored in an ivar";
      case SET_ELEMENT -> "is stored in an array of objects";
      case NEW_CELL, SET_CELL -> "is stored in a variable that closures share";
      case NEW_CLOSURE -> "is captured by a closure that escapes";
      default -> "is used as an object";
    };
  }

  /** The walk's instruction. */
  private static String subject(Walk walk) {
    if (walk.instruction().op instanceof Site site) {
      return switch (site.kind()) {
        case SEND, SEND_FROM, SUPER_SEND, ANCESTOR -> "the send of " + site.name();
        case SPREAD, SUPER_SPREAD -> "a computed send";
        case CALL -> "a call";
        case GET_FIELD, GET_IVAR, GET_GLOBAL -> "the read of " + site.name();
        case SET_FIELD, SET_IVAR, SET_GLOBAL -> "the write of " + site.name();
        case GET_NAMED_FIELD -> "the read of a computed field";
        case SET_NAMED_FIELD -> "the write of a computed field";
      };
    }
    return switch (walk.instruction().code) {
      case GET_IVAR -> "the ivar " + ((Op.Ivar) walk.instruction().op).field().name;
      case GET_ELEMENT -> "an element of an array";
      case GET_CELL -> "a variable that closures share";
      default -> "a call of Java code";
    };
  }
}
