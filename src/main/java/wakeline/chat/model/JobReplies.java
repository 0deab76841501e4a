package wakeline.chat.model;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Reads the marks by which a job's model says that it has no result to give. */
public final class JobReplies {
  private static final String SILENT = "[SILENT]";
  private static final Set<String> SILENT_LINES = Set.of(SILENT, "SILENT", "NO_REPLY", "NO REPLY");
  private static final String FAILURE = "[CRON_FAILURE]";

  private JobReplies() {}

  /** As in Hermes, a mark in the middle of a report does not count. */
  public static boolean isSilent(String reply) {
    List<String> lines = reply.toUpperCase(Locale.ROOT).strip().lines().map(String::strip).toList();
    return !lines.isEmpty()
        && (lines.getFirst().startsWith(SILENT)
            || SILENT_LINES.contains(lines.getFirst())
            || SILENT_LINES.contains(lines.getLast()));
  }

  /** Returns the model's reason, if it has declared the run a failure. */
  public static Optional<String> failure(String reply) {
    return Optional.of(reply.strip())
        .filter(it -> it.startsWith(FAILURE))
        .map(it -> it.substring(FAILURE.length()).strip());
  }
}
