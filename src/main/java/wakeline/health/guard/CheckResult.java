package wakeline.health.guard;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.HealthEvent;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.ProcessInfo;
import wakeline.health.WatchdogKind;
import wakeline.health.restart.GatewayRestarter;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Supervision.Managed;

/**
 * The result of one check of one target.
 *
 * @param problems a sentence each; none if it passed
 */
public record CheckResult(Kind kind, List<String> problems) {
  public static final CheckResult OK = new CheckResult(Kind.OK, List.of());

  /** Every kind but {@code OK} is a failed check. Only {@code DOWN} can lead to a restart. */
  public enum Kind {
    OK,
    /** Seen to be dead or frozen. */
    DOWN,
    /** The evidence cannot be read. */
    BLIND,
    /** Stopped on purpose, or for all that can be told. */
    STOPPED,
    /** It would fail again on the same configuration. */
    MISCONFIGURED,
    /** It is starting, or its supervisor is already at work on it. */
    IN_HAND
  }

  public CheckResult {
    problems = List.copyOf(problems);
  }

  public CheckResult(Kind kind, String problem) {
    this(kind, List.of(problem));
  }

  /** The gateway by its own evidence. A part that fails beside a live loop is no reason to act. */
  static CheckResult of(HealthReport report) {
    ComponentStatus gateway = report.status(Component.GATEWAY_LOOP);
    ProcessInfo process = report.process();
    Kind kind =
        switch (gateway.level()) {
          case RUNNING, DEGRADED -> Kind.OK;
          case UNKNOWN -> Kind.BLIND;
          case STARTING -> Kind.IN_HAND;
          case STOPPED -> Kind.STOPPED;
          case MISCONFIGURED -> Kind.MISCONFIGURED;
          case WEDGED, CRASHED, WATCHDOG_KILLED, RESTARTING ->
              process.stoppedOnPurpose() || diedStopping(report) ? Kind.STOPPED : Kind.DOWN;
        };
    return kind == Kind.OK ? OK : new CheckResult(kind, gateway.summary());
  }

  /** The shutdown watchdog fires only in a gateway that is already on its way out. */
  private static boolean diedStopping(HealthReport report) {
    return report.status(Component.GATEWAY_LOOP).level() == HealthLevel.WATCHDOG_KILLED
        && report
            .lastKill()
            .flatMap(HealthEvent::watchdog)
            .equals(Optional.of(WatchdogKind.SHUTDOWN));
  }

  /** The gateway and its port. A closed port counts only against a gateway that seems fine. */
  CheckResult withPort(CheckResult port) {
    return kind == Kind.OK ? port : with(kind, port.problems());
  }

  /** The gateway and its URL's port. From afar, a closed one may as well be our own network. */
  CheckResult withUrlPort(CheckResult port) {
    if (port.kind() == Kind.OK) {
      return this;
    }
    return with(kind == Kind.OK || kind == Kind.DOWN ? Kind.BLIND : kind, port.problems());
  }

  /**
   * With the supervisor's word, which knows better what was asked for: the files of a gateway that
   * it had to kill in a stop look like those of a crash.
   */
  CheckResult withSupervision(Supervision supervision, HealthReport report) {
    boolean undecided = kind == Kind.DOWN || kind == Kind.STOPPED;
    if (!undecided
        || !(supervision instanceof Managed service)
        || GatewayRestarter.runsBeside(service, report.process())) {
      return this;
    }
    boolean unexplainedStop = kind == Kind.STOPPED && !report.process().stoppedOnPurpose();
    Optional<Kind> overruled =
        switch (service.state()) {
          case RUNNING -> Optional.empty();
          case STARTING, STOPPING, RESTART_PENDING -> Optional.of(Kind.IN_HAND);
          case STOPPED, DOWN -> Optional.of(Kind.STOPPED);
          case MISCONFIGURED -> Optional.of(Kind.MISCONFIGURED);
          case FAILED, GAVE_UP ->
              Optional.of(
                  service.exitStatus().orElse(0) == 78
                      ? Kind.MISCONFIGURED
                      : unexplainedStop ? Kind.DOWN : kind);
        };
    return overruled.map(it -> with(it, List.of(service.message()))).orElse(this);
  }

  CheckResult with(Kind other, List<String> more) {
    var all = new ArrayList<>(problems);
    all.addAll(more);
    return new CheckResult(other, all.stream().distinct().toList());
  }
}
