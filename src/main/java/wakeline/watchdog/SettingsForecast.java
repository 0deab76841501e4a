package wakeline.watchdog;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a section's values lead to.
 *
 * @param reassuring false if the sentence is bad news, as when a watchdog is off
 * @param detail more sentences, or none
 * @param warnings traps that these values walk into
 */
public record SettingsForecast(
    boolean reassuring,
    String message,
    String detail,
    Optional<ProbeTimeline> timeline,
    List<String> warnings) {

  /** With no timeline and no warning. */
  public SettingsForecast(boolean reassuring, String message, String detail) {
    this(reassuring, message, detail, Optional.empty(), List.of());
  }

  /** The bad news here that the other outlook does not hold. */
  public List<String> concernsMissingFrom(SettingsForecast other) {
    return concerns().filter(concern -> other.concerns().noneMatch(concern::equals)).toList();
  }

  private Stream<String> concerns() {
    return Stream.concat(reassuring ? Stream.empty() : Stream.of(message), warnings.stream());
  }
}
