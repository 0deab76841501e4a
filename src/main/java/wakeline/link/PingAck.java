package wakeline.link;

import java.time.Instant;

/** A ping was answered on this generation's socket, at this time on the wall clock. */
public record PingAck(long generation, Instant at) {}
