package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import dev.msgsend.codegen.support.Position;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * One guess of specialized code, which is the cause of an exit if it turns out wrong.
 *
 * @param failures how often that instruction's guesses had failed when the code was made
 * @param variant the variant that declines, if that is the cause
 */
public record Cause(
    String text,
    Position guestPosition,
    Profile profile,
    int position,
    int failures,
    @Nullable Method variant) {
  /** The text for an assumption that has ended. */
  public static final String CHANGED = "a method, a class or a global changed";

  /** The text for code that was left out. */
  public static final String NOT_RUN = "code that had not run";

  /** The text for a number, a boolean or an object where another was expected. */
  public static final String OTHER_KIND = "a value of another kind";

  /** The text for a send that meets a new case. */
  public static final String OTHER_RECEIVER = "a receiver of another class";

  /** Notes the failure in the profile, so that later versions stop making this guess. */
  void learn() {
    if (variant != null) {
      requireNonNull(profile.cache(position)).decline(variant);
    } else if (!text.equals(CHANGED)) {
      // Versions that made the guess at the same time count as one.
      profile.failures[position] = (byte) Math.max(profile.failures[position], failures + 1);
    }
  }
}
