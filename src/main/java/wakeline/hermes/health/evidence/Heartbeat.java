package wakeline.hermes.health.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The record that the gateway's loop rewrites every 30 s.
 *
 * @param source where it was read
 * @param tickSocket whether the loop has a socket that answers; empty in an older Hermes
 * @param tickPort the loopback port that stands in for that socket on Windows
 */
public record Heartbeat(
    String source,
    long pid,
    Instant at,
    Optional<Instant> startedAt,
    Optional<MemoryUsage> memory,
    Optional<Boolean> tickSocket,
    OptionalInt tickPort) {

  /** Hermes counts a heartbeat as stale once three have been missed. */
  public static final Duration MAX_AGE = Duration.ofSeconds(90);

  public boolean isFromSameProcess(Heartbeat other) {
    return pid == other.pid && startedAt.isPresent() && startedAt.equals(other.startedAt);
  }

  static Optional<Heartbeat> inFile(JsonNode json) {
    JsonNode socket = json.path("loop_tick_socket");
    return RecordFields.time(json, "updated_at")
        .filter(_ -> RecordFields.pid(json, "pid") > 0)
        .map(
            at ->
                new Heartbeat(
                    HomeFile.HEARTBEAT.path(),
                    RecordFields.pid(json, "pid"),
                    at,
                    RecordFields.time(json, "start_time"),
                    MemoryUsage.inFile(json.path("mem")),
                    socket.isBoolean() ? Optional.of(socket.asBoolean()) : Optional.empty(),
                    RecordFields.code(json, "loop_tick_tcp_port")));
  }

  /** The status repeats the heartbeat's time as that of its memory sample, on Linux only. */
  static Optional<Heartbeat> inStatus(JsonNode status) {
    JsonNode memory = status.path("memory");
    return RecordFields.time(memory, "sampled_at")
        .map(
            at ->
                new Heartbeat(
                    ServerStatus.ROUTE,
                    RecordFields.pid(status, "gateway_pid"),
                    at,
                    RecordFields.time(memory, "boot_id"),
                    MemoryUsage.inStatus(memory),
                    Optional.empty(),
                    OptionalInt.empty()));
  }
}
