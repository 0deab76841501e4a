package wakeline.hermes.health;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The record that the gateway's loop rewrites every 30 s.
 *
 * @param source where it was read
 * @param tickSocket whether the loop has a socket to ask it by; empty before Hermes had one
 * @param tickPort the loopback port that stands in for that socket on Windows
 */
record Heartbeat(
    String source,
    long pid,
    Instant at,
    Optional<Instant> startedAt,
    Optional<Memory> memory,
    Optional<Boolean> tickSocket,
    OptionalInt tickPort) {

  boolean isOfSameLife(Heartbeat other) {
    return pid == other.pid && startedAt.isPresent() && startedAt.equals(other.startedAt);
  }

  static Optional<Heartbeat> inFile(JsonNode json) {
    JsonNode socket = json.path("loop_tick_socket");
    return Fields.time(json, "updated_at")
        .filter(_ -> Fields.pid(json, "pid") > 0)
        .map(
            at ->
                new Heartbeat(
                    HomeFile.HEARTBEAT.path(),
                    Fields.pid(json, "pid"),
                    at,
                    Fields.time(json, "start_time"),
                    Memory.inFile(json.path("mem")),
                    socket.isBoolean() ? Optional.of(socket.asBoolean()) : Optional.empty(),
                    Fields.code(json, "loop_tick_tcp_port")));
  }

  /** The status repeats the heartbeat's time as that of its memory sample, on Linux only. */
  static Optional<Heartbeat> inStatus(JsonNode status) {
    JsonNode memory = status.path("memory");
    return Fields.time(memory, "sampled_at")
        .map(
            at ->
                new Heartbeat(
                    Status.ROUTE,
                    Fields.pid(status, "gateway_pid"),
                    at,
                    Fields.time(memory, "boot_id"),
                    Memory.inStatus(memory),
                    Optional.empty(),
                    OptionalInt.empty()));
  }
}
