package wakeline.health;

import java.time.Instant;

/**
 * Something that the user should hear of.
 *
 * @param title a few words, such as "The gateway crashed"
 * @param text the cause, in a sentence
 * @param since when we first saw it, by our clock
 */
public record Alarm(
    Component component,
    HealthLevel level,
    String title,
    String text,
    String advice,
    Instant since) {}
