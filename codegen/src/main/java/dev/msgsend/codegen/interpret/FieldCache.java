package dev.msgsend.codegen.interpret;

import dev.msgsend.Assumption;
import dev.msgsend.Message;
import dev.msgsend.codegen.ir.Site;
import dev.msgsend.codegen.load.CompilerState;
import dev.msgsend.spi.FieldPlace;
import dev.msgsend.spi.InlineObject;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A read or a write of an open field. The message does the work; this notes where the field lay. An
 * access that runs the policy's answer, such as a getter or a binder, is cached as a send is. Its
 * counts are racy, which is harmless.
 */
public final class FieldCache extends SiteCache implements Runnable {
  /** One place where the site has found its field. */
  public static final class Case {
    /** The place. */
    public final FieldPlace place;

    /** How often the slot was filled already. */
    public int filled;

    /** How often a write found it empty, and was next in order. */
    public int empty;

    private Case(FieldPlace place) {
      this.place = place;
    }

    private boolean isValid() {
      Assumption assumption = place.assumption();
      return assumption == null || assumption.isValid();
    }
  }

  private static final Case[] NO_CASES = {};
  private static final Object[] NO_ARGUMENTS = {};

  /** The read or the write. */
  public final Message message;

  private final CompilerState state;
  private volatile Case[] cases = NO_CASES;
  private int others;

  /** The accesses that ran the policy's answer, and how many they were. */
  public final SendCache answers;

  private int answered;

  FieldCache(CompilerState state, Site site, MethodType type) {
    this.state = state;
    this.message = site.kind() == Site.Kind.GET_FIELD
        ? Message.fieldRead(state.runtime, site.name(), type.returnType())
        : Message.fieldWrite(state.runtime, site.name(), type.parameterType(1));
    this.answers = new SendCache(state, site.kind(), message);
  }

  @Override
  @Nullable
  Object run(@Nullable Object[] operands) {
    boolean writes = operands.length > 1;
    if (!(operands[0] instanceof InlineObject object && note(object, writes))) {
      if (state.internals.runsAnswer(message, operands[0])) {
        answered = increment(answered);
        return answers.run(operands);
      }
      others = increment(others);
    }
    return message.send(operands[0], writes ? new Object[] {operands[1]} : NO_ARGUMENTS);
  }

  /** Counts the access, and tells whether a case covers it. */
  private boolean note(InlineObject object, boolean writes) {
    Case found = caseFor(object);
    if (found == null) {
      return false;
    } else if (isFilled(object, found.place.slot())) {
      found.filled = increment(found.filled);
      return true;
    } else if (writes && (found.place.witness() < 0 || isFilled(object, found.place.witness()))) {
      found.empty = increment(found.empty);
      return true;
    }
    return false;
  }

  private @Nullable Case caseFor(InlineObject object) {
    Case[] known = cases;
    for (Case each : known) {
      if (each.place.fits(object)) {
        return each;
      }
    }
    boolean hasRoom = known.length < state.runtime.options().inlineLimit();
    if (tracking != null) {
      tracking.saw(object);
      if (!hasRoom) {
        tracking.overflowed();
      }
    }
    FieldPlace place = hasRoom ? state.internals.place(message, object) : null;
    if (place == null) {
      return null;
    } else if (place.assumption() != null) {
      place.assumption().onInvalidationWeakly(this);
    }
    Case made = new Case(place);
    add(made);
    return made;
  }

  /**
   * Checks validity under the lock, so an invalidation is either seen here or finds the new case.
   */
  private synchronized void add(Case made) {
    if (made.isValid()) {
      Case[] more = Arrays.copyOf(cases, cases.length + 1);
      more[cases.length] = made;
      cases = more;
      if (tracking != null) {
        tracking.added();
      }
    }
  }

  private boolean isFilled(InlineObject object, int slot) {
    return null
        != (slot < InlineObject.MAX_SLOTS
            ? object.load(slot)
            : state.internals.loadOutside(object, slot));
  }

  private static int increment(int count) {
    return count < Integer.MAX_VALUE ? count + 1 : count;
  }

  /** An assumption has ended. */
  @Override
  public synchronized void run() {
    List<Case> valid = new ArrayList<>();
    for (Case each : cases) {
      if (each.isValid()) {
        valid.add(each);
      }
    }
    cases = valid.toArray(NO_CASES);
    if (tracking != null) {
      tracking.dropped();
    }
  }

  /** What it has met. */
  public List<Case> cases() {
    return List.of(cases);
  }

  /** How often it ran the policy's answer. */
  public int answered() {
    return answered;
  }

  /** How often neither a case nor an answer covered the access. */
  public int others() {
    return others;
  }
}
