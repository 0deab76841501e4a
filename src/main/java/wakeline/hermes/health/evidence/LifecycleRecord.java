package wakeline.hermes.health.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The one record that each boot and each exit overwrites. A hard kill leaves it saying "running".
 *
 * @param at of the boot or of the exit
 */
public record LifecycleRecord(
    String source,
    long pid,
    boolean exited,
    Optional<Instant> at,
    Optional<Instant> startedAt,
    OptionalInt exitCode,
    String reason) {

  static Optional<LifecycleRecord> inFile(JsonNode json) {
    String phase = RecordFields.line(json, "phase");
    if (!phase.equals("running") && !phase.equals("exited")) {
      return Optional.empty();
    }
    Optional<Instant> started =
        RecordFields.time(json, "start_time").or(() -> RecordFields.time(json, "started_at"));
    return Optional.of(
        new LifecycleRecord(
            HomeFile.LEDGER.path(),
            RecordFields.pid(json, "pid"),
            phase.equals("exited"),
            RecordFields.time(json, "exited_at").or(() -> started),
            started,
            RecordFields.code(json, "exit_code"),
            RecordFields.line(json, "exit_reason")));
  }

  /**
   * The status's boot id is this record's start, which an exit removes and a hard kill does not.
   */
  static Optional<LifecycleRecord> inStatus(JsonNode status) {
    JsonNode memory = status.path("memory");
    // The boot id is null as well where no gateway has ever started.
    if (!memory.has("boot_id") || status.path("gateway_state").isNull()) {
      return Optional.empty();
    }
    Optional<Instant> started = RecordFields.time(memory, "boot_id");
    return Optional.of(
        new LifecycleRecord(
            ServerStatus.ROUTE,
            RecordFields.pid(status, "gateway_pid"),
            memory.path("boot_id").isNull(),
            started,
            started,
            OptionalInt.empty(),
            ""));
  }
}
