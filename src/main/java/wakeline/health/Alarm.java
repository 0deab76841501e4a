package wakeline.health;

import java.time.Instant;

/**
 * A failure that the user should be notified of.
 *
 * @param title a few words, such as "The gateway crashed"
 * @param since when we first saw it, by our clock
 */
public record Alarm(
    Component component,
    HealthLevel level,
    String title,
    String text,
    String advice,
    Instant since) {}
