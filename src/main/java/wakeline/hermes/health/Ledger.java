package wakeline.hermes.health;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The one record that each boot and each exit overwrites. A hard kill leaves it saying "running".
 *
 * @param at of the boot or of the exit
 */
record Ledger(
    String source,
    long pid,
    boolean exited,
    Optional<Instant> at,
    Optional<Instant> startedAt,
    OptionalInt exitCode,
    String reason) {

  static Optional<Ledger> inFile(JsonNode json) {
    String phase = Fields.line(json, "phase");
    if (!phase.equals("running") && !phase.equals("exited")) {
      return Optional.empty();
    }
    Optional<Instant> started =
        Fields.time(json, "start_time").or(() -> Fields.time(json, "started_at"));
    return Optional.of(
        new Ledger(
            HomeFile.LEDGER.path(),
            Fields.pid(json, "pid"),
            phase.equals("exited"),
            Fields.time(json, "exited_at").or(() -> started),
            started,
            Fields.code(json, "exit_code"),
            Fields.line(json, "exit_reason")));
  }

  /** The status's boot id is the ledger's start, which an exit removes and a hard kill does not. */
  static Optional<Ledger> inStatus(JsonNode status) {
    JsonNode memory = status.path("memory");
    // The boot id is null as well where no gateway has ever started.
    if (!memory.has("boot_id") || status.path("gateway_state").isNull()) {
      return Optional.empty();
    }
    Optional<Instant> started = Fields.time(memory, "boot_id");
    return Optional.of(
        new Ledger(
            Status.ROUTE,
            Fields.pid(status, "gateway_pid"),
            memory.path("boot_id").isNull(),
            started,
            started,
            OptionalInt.empty(),
            ""));
  }
}
