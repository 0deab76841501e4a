package wakeline.watchdog;

import java.util.List;
import java.util.Optional;

/**
 * What a section's values lead to.
 *
 * @param reassuring false if the sentence is bad news, as when a watchdog is off
 * @param detail more sentences, or none
 * @param warnings traps that these values walk into
 */
public record Outlook(
    boolean reassuring,
    String sentence,
    String detail,
    Optional<Timeline> timeline,
    List<String> warnings) {

  /** With no timeline and no warning. */
  public Outlook(boolean reassuring, String sentence, String detail) {
    this(reassuring, sentence, detail, Optional.empty(), List.of());
  }
}
