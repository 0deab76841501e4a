package wakeline.watchdog;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a section's values lead to.
 *
 * @param reassuring is false if the message is bad news, as when a watchdog is off
 * @param detail adds to the message, and may be empty
 * @param warnings name the risks of these values
 */
public record SettingsForecast(
    boolean reassuring,
    String message,
    String detail,
    Optional<ProbeTimeline> timeline,
    List<String> warnings) {

  /** Creates a forecast with no timeline and no warning. */
  public SettingsForecast(boolean reassuring, String message, String detail) {
    this(reassuring, message, detail, Optional.empty(), List.of());
  }

  /** Returns the bad news in this forecast that the other one lacks. */
  public List<String> concernsMissingFrom(SettingsForecast other) {
    return concerns().filter(concern -> other.concerns().noneMatch(concern::equals)).toList();
  }

  private Stream<String> concerns() {
    return Stream.concat(reassuring ? Stream.empty() : Stream.of(message), warnings.stream());
  }
}
