package dev.msgsend.cases;

import java.util.Locale;

/** How a site serves its calls. */
public enum SiteState {
  /** Through the method cache, having built nothing yet. */
  COLD,
  /** Through guards and direct calls. */
  INLINE,
  /** Through the method cache, for good: it met too many targets. */
  MEGAMORPHIC,
  /** Through the method cache, until its method stops changing. */
  UNSTABLE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
