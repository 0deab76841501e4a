package wakeline.health.guard.machine;

import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;

/**
 * A folder in which guards agree on who restarts. Each restart is a numbered file, and only one
 * guard can create the next. There is no lock, so a guard that dies leaves nothing to clean up.
 */
public interface RestartClaims {
  /** The folder's name below the gateway's home. */
  String FOLDER = "wakeline-guard";

  /** The 1 is the version of this format. */
  String PREFIX = "restart-1.";

  /** A folder that may take a request to find. */
  @FunctionalInterface
  interface Finder {
    RestartClaims find() throws IOException;
  }

  /** The age of each file, by the clock of its machine. None if there is no folder yet. */
  Map<String, Duration> ages() throws IOException;

  /** Creates an empty file and its folder. Returns false if the file is there already. */
  boolean create(String name) throws IOException;

  void remove(String name) throws IOException;

  /**
   * Takes the right to restart.
   *
   * @return empty if it is ours, or else how long ago another guard took it
   */
  default Optional<Duration> take(Duration cooldown) throws IOException {
    Map<String, Duration> ages = ages();
    Optional<Duration> recent = newestAge(ages).filter(age -> age.compareTo(cooldown) < 0);
    if (recent.isPresent()) {
      return recent;
    }
    int next = newest(ages).orElse(0) + 1;
    if (!create(PREFIX + next)) {
      return Optional.of(Duration.ZERO);
    }
    // Some stay, so that a guard that listed the folder long ago cannot take an old number.
    String old = PREFIX + (next - 10);
    if (ages.containsKey(old)) {
      remove(old);
    }
    return Optional.empty();
  }

  /** How long ago the last restart was claimed, given the folder's {@link #ages}. */
  static Optional<Duration> newestAge(Map<String, Duration> ages) {
    return newest(ages).map(number -> ages.get(PREFIX + number)).map(Duration::abs);
  }

  private static Optional<Integer> newest(Map<String, Duration> ages) {
    return ages.keySet().stream()
        .filter(name -> name.startsWith(PREFIX))
        .map(name -> name.substring(PREFIX.length()))
        .filter(number -> number.matches("[1-9]\\d{0,8}"))
        .map(Integer::valueOf)
        .max(Comparator.naturalOrder());
  }
}
