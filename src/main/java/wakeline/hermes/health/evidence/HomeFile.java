package wakeline.hermes.health.evidence;

import java.util.List;
import wakeline.hermes.home.RestartNote;

/** The files of a Hermes home that hold evidence about its gateway. */
public enum HomeFile {
  STATE("gateway_state.json"),
  PID("gateway.pid"),
  HEARTBEAT("state/gateway.heartbeat"),
  LEDGER("state/gateway.lifecycle.json"),
  PLANNED_STOP(".gateway-planned-stop.json"),
  RESTART_NOTE(RestartNote.FILE),
  TICKER("cron/ticker_heartbeat"),
  TICKER_SUCCESS("cron/ticker_last_success"),
  /** This came with the heartbeat in 0.19, so it tells a lost heartbeat from an older Hermes. */
  STARTS("gateway-starts.log"),
  EXITS("logs/gateway-exit-diag.log"),
  /** This holds what the server's restart command printed. */
  RESTARTS("logs/gateway-restart.log"),
  ROTATED_DUMPS("logs/gateway-shutdown-watchdog.log.1"),
  DUMPS("logs/gateway-shutdown-watchdog.log"),
  STARTUP_DUMPS("logs/gateway-startup-watchdog.log");

  /** The gateway's health is unknown if one of these exists and cannot be read. */
  public static final List<HomeFile> RECORDS = List.of(PID, STATE, HEARTBEAT, LEDGER, PLANNED_STOP);

  static final List<HomeFile> DUMP_LOGS = List.of(ROTATED_DUMPS, DUMPS, STARTUP_DUMPS);

  /** Only this much of the end of a file is read. */
  static final int MAX_BYTES = 256 << 10;

  private final String path;

  HomeFile(String path) {
    this.path = path;
  }

  public String path() {
    return path;
  }

  /** Returns whether it changes only when a gateway starts or ends. */
  boolean isLog() {
    return path.contains(".log");
  }
}
