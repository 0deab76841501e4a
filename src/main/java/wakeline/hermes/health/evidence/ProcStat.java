package wakeline.hermes.health.evidence;

import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.hermes.health.evidence.ProcessPresence.Candidate;

/** Linux's {@code /proc/PID/stat}. */
final class ProcStat {
  /** The name in brackets may hold anything. The state is field 3, and the start field 22. */
  private static final Pattern LINE =
      Pattern.compile("(?s)(\\d{1,9}) \\(.*\\) (\\S)(?: \\S+){18} (\\d{1,15}) [^)]*");

  private static final int MILLIS_PER_TICK = 10;

  private ProcStat() {}

  /**
   * Empty for a zombie, which is dead though it keeps its pid.
   *
   * @param pid of the process inside its own namespace
   */
  static Optional<Candidate> parse(String stat, long pid, Instant machineBooted) {
    Matcher line = LINE.matcher(stat);
    if (!line.matches() || "ZX".contains(line.group(2))) {
      return Optional.empty();
    }
    long ticks = Long.parseLong(line.group(3));
    return Optional.of(
        new Candidate(
            pid,
            OptionalLong.of(ticks),
            machineBooted.plusMillis(ticks * MILLIS_PER_TICK),
            line.group(2).equals("T"),
            Long.parseLong(line.group(1)) != pid));
  }
}
