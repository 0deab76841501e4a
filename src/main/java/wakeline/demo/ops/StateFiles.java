package wakeline.demo.ops;

import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.demo.wire.DemoJson;
import wakeline.loop.Clock;

/**
 * Writes the state files of a gateway's home, in Hermes's formats. As in Hermes, a failure to write
 * them never stops the gateway.
 */
public final class StateFiles {
  private static final Logger LOG = LoggerFactory.getLogger(StateFiles.class);
  private static final String LEDGER = "state/gateway.lifecycle.json";
  private static final String HEARTBEAT = "state/gateway.heartbeat";
  private static final String STATE = "gateway_state.json";
  private static final String EXITS = "gateway-exit-diag.log";
  private static final String DUMPS = "gateway-shutdown-watchdog.log";
  private static final String WATCHDOG = "loop_liveness_watchdog";

  /** No system gives out this pid. */
  private static final int DEAD_PID = Integer.MAX_VALUE;

  private final long pid = ProcessHandle.current().pid();
  private final Path home;
  private final Clock clock;
  private final LogFiles logs;
  private final int tickPort;
  private final Instant startedAt;
  private final double startTime;
  private final boolean lastBootUnclean;
  private Instant beatAt;
  private Optional<MemorySample> memory = Optional.empty();
  private long agents;

  public StateFiles(LogFiles logs, int tickPort) {
    this.logs = logs;
    this.tickPort = tickPort;
    home = logs.home();
    clock = logs.clock();
    startedAt = clock.wall();
    startTime = DemoJson.now(clock);
    beatAt = startedAt;
    lastBootUnclean = read(LEDGER).path("phase").asText().equals("running");
  }

  public void booted() {
    noteExit(startedAt, "gateway.start", object());
    logs.log("INFO", "gateway.run", "Starting Hermes Gateway...");
    ObjectNode ledger =
        object("phase", "running", "pid", pid, "start_time", startTime)
            .put("started_at", iso(startedAt));
    if (lastBootUnclean) {
      ledger.put("prior_unclean_exit", true);
      JsonNode beat = read(HEARTBEAT);
      noteExit(
          startedAt,
          "gateway.previous_unclean_exit",
          object("prior_pid", read(LEDGER).get("pid"), "last_heartbeat_at", beat.get("updated_at"))
              .set("last_heartbeat_mem", beat.get("mem")));
      logs.log("WARNING", "gateway.lifecycle_ledger", "The last gateway did not exit cleanly");
    }
    replace(LEDGER, ledger);
    beat(0);
  }

  public void beat(long activeAgents) {
    beatAt = clock.wall();
    memory = MemorySample.take();
    agents = activeAgents;
    ObjectNode beat =
        object("pid", pid, "updated_at", iso(beatAt), "start_time", startTime)
            .put("monotonic", DemoJson.seconds(clock.elapsed()))
            .put("loop_tick_socket", true)
            .put("loop_tick_tcp_port", tickPort);
    memory.ifPresent(sample -> beat.set("mem", sample.forHeartbeat()));
    replace(HEARTBEAT, beat);
    writeState("running", null, false);
  }

  public void stopped() {
    logs.log("INFO", "gateway.run", "Gateway stopped");
    writeState("stopped", null, false);
    noteExit(clock.wall(), "gateway.exit_clean", object());
    writeExit(0, "graceful_shutdown");
  }

  /** The JVM outlives a crash of its gateway, so the records are made to name a dead process. */
  public void killed() {
    for (String name : List.of("logs/" + EXITS, "logs/" + DUMPS, STATE, HEARTBEAT, LEDGER)) {
      try {
        String text = Files.readString(home.resolve(name));
        replace(name, text.replaceAll("pid\":" + pid + "\\b", "pid\":" + DEAD_PID));
      } catch (IOException neverWritten) {
        // A file that was never written names no process.
      }
    }
  }

  public void watchdogFired(LoopWatchdogSettings settings, List<StackTraceElement> stack) {
    logs.log(
        "CRITICAL",
        "gateway.shutdown_watchdog",
        "Gateway event loop missed %d consecutive liveness probes"
            .formatted(settings.maxStrikes()));
    ObjectNode header =
        object("event", WATCHDOG + "_fired", "pid", pid, "fired_at", iso(clock.wall()))
            .put(
                "delay_s", DemoJson.seconds(settings.timeout().multipliedBy(settings.maxStrikes())))
            .set("snapshot", object("strikes", settings.maxStrikes()));
    var dump = new StringBuilder(header + "\n");
    stack.forEach(frame -> dump.append("  at ").append(frame).append('\n'));
    logs.append(DUMPS, dump.toString());
    writeExit(75, WATCHDOG);
    writeState("degraded", WATCHDOG, true);
  }

  /** Returns the body of {@code /api/status}. Only a running gateway can be asked for it. */
  ObjectNode status(long activeAgents) {
    ObjectNode sample =
        memory
            .map(MemorySample::forStatus)
            .orElseGet(() -> object("pressure", "unknown"))
            .put("sampled_at", iso(beatAt))
            .put("last_boot_unclean", lastBootUnclean)
            .put("boot_id", iso(startedAt));
    return object("version", DemoJson.VERSION, "overall", "ok", "memory", sample)
        .put("gateway_running", true)
        .put("gateway_state", "running")
        .put("gateway_updated_at", iso(beatAt))
        .put("gateway_pid", pid)
        .putNull("gateway_exit_reason")
        .putNull("gateway_heartbeat_stale_s")
        .put("active_agents", activeAgents)
        .put("gateway_busy", activeAgents > 0)
        .put("auth_required", false)
        .put("hermes_home", home.toString())
        .put("config_path", home.resolve(DemoConfigFile.NAME).toString())
        .<ObjectNode>set("gateway_platforms", object())
        .<ObjectNode>set(
            "components", object("gateway", object("status", "ok", "state", "running")))
        .<ObjectNode>setAll(object("auth_providers", List.of(), "auth_flows", List.of()))
        .setAll(object("profiles", List.of("default")));
  }

  private void noteExit(Instant at, String tag, ObjectNode more) {
    logs.append(EXITS, object("ts", iso(at), "tag", tag, "pid", pid).setAll(more) + "\n");
  }

  private void writeExit(int code, String reason) {
    ObjectNode ledger =
        object("phase", "exited", "pid", pid, "exit_code", code, "exit_reason", reason);
    replace(LEDGER, ledger.put("exited_at", iso(clock.wall())).put("start_time", startTime));
  }

  private void writeState(String state, @Nullable String reason, boolean restart) {
    replace(
        STATE,
        object("kind", "hermes-gateway", "pid", pid, "platforms", object())
            .put("hermes_home", home.toString())
            .put("gateway_state", state)
            .put("exit_reason", reason)
            .put("restart_requested", restart)
            .put("active_agents", agents)
            .put("updated_at", iso(clock.wall())));
  }

  private void replace(String name, Object content) {
    try {
      HomeFiles.write(home.resolve(name), content.toString());
    } catch (UncheckedIOException e) {
      LOG.warn("The demo gateway could not write {}", name, e);
    }
  }

  private JsonNode read(String name) {
    try {
      return DemoJson.MAPPER.readTree(home.resolve(name).toFile());
    } catch (IOException absentOrUnreadable) {
      return object();
    }
  }

  /** Python spells UTC as an offset. */
  private static String iso(Instant instant) {
    return DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSxxx", Locale.ROOT)
        .format(instant.atOffset(ZoneOffset.UTC));
  }
}
