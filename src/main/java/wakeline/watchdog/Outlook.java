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

  /** The bad news here that the other outlook does not hold. */
  public List<String> worseThan(Outlook other) {
    return badNews().filter(news -> other.badNews().noneMatch(news::equals)).toList();
  }

  private Stream<String> badNews() {
    return Stream.concat(reassuring ? Stream.empty() : Stream.of(sentence), warnings.stream());
  }
}
