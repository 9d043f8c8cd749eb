package dev.msgsend.cases;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cases of one site, in the order they were met. It keeps no more than the inline limit, lets
 * classes that run one method share a test, and drops a case when its assumption ends.
 *
 * <p>Its lock may be taken under the runtime's, never the other way round.
 */
public class CaseList implements Runnable {
  /** A case, with what its reader has noted about it. */
  public static final class Kept {
    public final Case of;

    /** How often it has run. A lost count is harmless. */
    public int count;

    /** What the reader has made of the case. */
    public @Nullable Object reading;

    public Kept(Case of, @Nullable Object reading) {
      this.of = of;
      this.reading = reading;
    }
  }

  private static final Kept[] NONE = {};

  /** After so many cases in a row have ended with one run each, no more are worth making. */
  private static final int MAX_WASTED = 32;

  public final Access access;
  private final @Nullable SiteLog log;
  private volatile Kept[] kept = NONE;

  /** How many values the widest case has. */
  private int width;

  private boolean isFull;
  private boolean isOpenEnded;
  private boolean hasDropped;
  private int wasted;

  public CaseList(Access access, @Nullable SiteLog log) {
    this.access = access;
    this.log = log;
    this.width = access.type.parameterCount();
  }

  /** A new entry for a case. This may run under the list's lock. */
  public Kept keep(Case of) {
    return new Kept(of, null);
  }

  /** How long an array must be for {@link #find}. */
  public final int width() {
    return width;
  }

  /** The first case that the operands pass. The rest of the array gets what that has read. */
  public final @Nullable Kept find(@Nullable Object[] values) {
    for (Kept each : kept) {
      if (each.of.width <= values.length && each.of.matches(values)) {
        return each;
      }
    }
    return null;
  }

  public final boolean covers(@Nullable Object[] operands) {
    return find(Arrays.copyOf(operands, width)) != null;
  }

  public final List<Kept> kept() {
    return List.of(kept);
  }

  /** Whether it takes no more cases: it has no room, or they end as fast as they are made. */
  public final boolean isFull() {
    return isFull;
  }

  /** Whether it has met operands that its cases may not cover. */
  public final boolean isOpenEnded() {
    return isOpenEnded;
  }

  /**
   * Keeps a case if it can, and tells whether it did.
   *
   * @param apart how many cases there may be before those of one family share a test
   */
  public final boolean add(Kept made, int apart) {
    if (!made.of.isLasting) {
      isOpenEnded = true;
      return false;
    } else if (made.of.assumption != null) {
      made.of.assumption.onInvalidationWeakly(this);
    }
    return insert(made, apart);
  }

  /**
   * Checks validity under the lock, so an invalidation is either seen here or finds the new case.
   */
  private synchronized boolean insert(Kept made, int apart) {
    if (!made.of.isValid()) {
      return false;
    }
    int limit = access.runtime.options().inlineLimit();
    List<Kept> longer = new ArrayList<>(Arrays.asList(kept));
    longer.add(made);
    if (longer.size() > Math.min(apart, limit)) {
      merge(longer);
    }
    boolean fits = longer.size() <= limit;
    if (fits) {
      width = Math.max(width, made.of.width);
      kept = longer.toArray(NONE);
    }
    if (log != null && (fits || !isFull)) {
      boolean isVariable = made.of.action instanceof Action.ReadGlobal;
      log.relinked(
          !fits ? SiteState.MEGAMORPHIC : isVariable ? SiteState.UNSTABLE : SiteState.INLINE,
          hasDropped);
    }
    hasDropped = false;
    isFull = !fits;
    isOpenEnded |= isFull;
    return fits;
  }

  private void merge(List<Kept> list) {
    for (int i = 0; i < list.size(); i++) {
      Kept first = list.get(i);
      int count = first.count;
      int size = list.size();
      for (int j = size - 1; j > i; j--) {
        count += first.of.isOfFamily(list.get(j).of) ? list.remove(j).count : 0;
      }
      if (list.size() < size) {
        list.set(i, keep(first.of.widened()));
        list.get(i).count = count;
        isOpenEnded = true;
      }
    }
  }

  /** An assumption has ended. This runs under the runtime's lock, so it builds nothing. */
  @Override
  public synchronized void run() {
    List<Kept> valid = new ArrayList<>();
    for (Kept each : kept) {
      if (each.of.isValid()) {
        valid.add(each);
      } else {
        wasted = each.count == 1 ? wasted + 1 : 0;
      }
    }
    if (valid.size() < kept.length) {
      kept = valid.toArray(NONE);
      hasDropped = true;
      isFull = wasted >= MAX_WASTED;
      isOpenEnded |= isFull;
    }
  }

  public final synchronized void clear() {
    kept = NONE;
    isFull = false;
  }
}
