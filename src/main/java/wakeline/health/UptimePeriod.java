package wakeline.health;

import java.time.Instant;

/** A time, by our clock, through which every check found a component up, or every check down. */
public record UptimePeriod(Component component, boolean up, Instant from, Instant until) {}
