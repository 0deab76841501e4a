package wakeline.demo;

import static wakeline.demo.Frames.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.loop.Clock;

/**
 * The evidence that a gateway leaves in its home, in Hermes's formats. As there, a failure to write
 * it never stops the gateway.
 */
final class StateFiles {
  private static final Logger LOG = LoggerFactory.getLogger(StateFiles.class);
  private static final String LEDGER = "state/gateway.lifecycle.json";
  private static final String WATCHDOG = "loop_liveness_watchdog";

  private final long pid = ProcessHandle.current().pid();
  private final Path home;
  private final Clock clock;
  private final Instant startedAt;
  private final double startTime;
  private final boolean lastBootUnclean;
  private Instant beatAt;

  StateFiles(Path home, Clock clock) {
    this.home = home;
    this.clock = clock;
    startedAt = clock.wall();
    startTime = Frames.now(clock);
    beatAt = startedAt;
    lastBootUnclean = ledgerSaysRunning(home);
  }

  void booted() {
    ObjectNode ledger =
        object(
            "phase", "running", "pid", pid, "start_time", startTime, "started_at", iso(startedAt));
    if (lastBootUnclean) {
      ledger.put("prior_unclean_exit", true);
      append(
          "logs/gateway-exit-diag.log",
          object("ts", iso(startedAt), "tag", "gateway.previous_unclean_exit", "pid", pid) + "\n");
    }
    replace(LEDGER, ledger);
    beat();
  }

  void beat() {
    beatAt = clock.wall();
    replace(
        "state/gateway.heartbeat",
        object(
            "pid",
            pid,
            "updated_at",
            iso(beatAt),
            "monotonic",
            Frames.seconds(clock.elapsed()),
            "start_time",
            startTime,
            "loop_tick_socket",
            false));
    writeState("running", null, false);
  }

  void stopped() {
    writeExit(0, "graceful_shutdown");
    writeState("stopped", null, false);
  }

  void watchdogFired(WatchdogSettings settings, List<StackTraceElement> stack) {
    double delay = Frames.seconds(settings.timeout().multipliedBy(settings.maxStrikes()));
    var dump =
        new StringBuilder(
            object(
                    "event",
                    WATCHDOG + "_fired",
                    "pid",
                    pid,
                    "fired_at",
                    iso(clock.wall()),
                    "delay_s",
                    delay,
                    "snapshot",
                    object("strikes", settings.maxStrikes()))
                + "\n");
    stack.forEach(frame -> dump.append("  at ").append(frame).append('\n'));
    append("logs/gateway-shutdown-watchdog.log", dump.toString());
    writeExit(75, WATCHDOG);
    writeState("degraded", WATCHDOG, true);
  }

  /** The body of {@code /api/status}. Only a gateway that is running can be asked for it. */
  ObjectNode status() {
    return object(
        "version",
        Frames.VERSION,
        "gateway_running",
        true,
        "gateway_state",
        "running",
        "gateway_platforms",
        object(),
        "gateway_exit_reason",
        null,
        "gateway_updated_at",
        iso(beatAt),
        "gateway_heartbeat_stale_s",
        null,
        "gateway_pid",
        pid,
        "auth_required",
        false,
        "auth_providers",
        List.of(),
        "auth_flows",
        List.of(),
        "overall",
        "ok",
        "components",
        object("gateway", object("status", "ok", "state", "running")),
        "memory",
        object(
            "pressure",
            "unknown",
            "sampled_at",
            iso(beatAt),
            "last_boot_unclean",
            lastBootUnclean,
            "boot_id",
            iso(startedAt)),
        "profiles",
        List.of("default"),
        "hermes_home",
        home.toString(),
        "config_path",
        home.resolve(ConfigFile.NAME).toString());
  }

  private void writeExit(int code, String reason) {
    replace(
        LEDGER,
        object(
            "phase",
            "exited",
            "pid",
            pid,
            "exit_code",
            code,
            "exit_reason",
            reason,
            "exited_at",
            iso(clock.wall()),
            "start_time",
            startTime));
  }

  private void writeState(String state, @Nullable String reason, boolean restart) {
    replace(
        "gateway_state.json",
        object(
            "kind",
            "hermes-gateway",
            "pid",
            pid,
            "hermes_home",
            home.toString(),
            "gateway_state",
            state,
            "exit_reason",
            reason,
            "restart_requested",
            restart,
            "platforms",
            object(),
            "updated_at",
            iso(clock.wall())));
  }

  private void replace(String name, ObjectNode content) {
    try {
      AtomicFile.write(home.resolve(name), content.toString());
    } catch (UncheckedIOException e) {
      LOG.warn("The demo gateway could not write {}", name, e);
    }
  }

  private void append(String name, String lines) {
    Path log = home.resolve(name);
    try {
      Files.createDirectories(log.resolveSibling(""));
      Files.writeString(log, lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      LOG.warn("The demo gateway could not append to {}", name, e);
    }
  }

  private static boolean ledgerSaysRunning(Path home) {
    try {
      return Frames.MAPPER
          .readTree(home.resolve(LEDGER).toFile())
          .path("phase")
          .asText()
          .equals("running");
    } catch (IOException absentOrUnreadable) {
      return false;
    }
  }

  /** Python spells UTC as an offset. */
  private static String iso(Instant instant) {
    return DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSxxx", Locale.ROOT)
        .format(instant.atOffset(ZoneOffset.UTC));
  }
}
