package wakeline.health.guard;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import wakeline.health.HealthEvent;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.HealthSource;
import wakeline.health.ProcessInfo;
import wakeline.health.WatchdogKind;
import wakeline.health.guard.CheckResult.Kind;
import wakeline.health.restart.GatewayRestarter;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Supervision.SystemService;
import wakeline.host.GatewayHome;
import wakeline.loop.Clock;
import wakeline.net.GatewayAddress;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/**
 * Checks the gateway and the extra targets. Every call blocks. Ports and leases are checked on the
 * gateway's machine, or on this one if only a URL leads there.
 */
final class TargetChecker {
  /** A gateway exits with this status when its configuration is wrong. */
  private static final int EXIT_CONFIG_ERROR = 78;

  private static final String LOOPBACK = "127.0.0.1";

  private final GuardTarget target;
  private final Clock clock;
  private final PortOwnerTracker portOwner = new PortOwnerTracker();

  /** The result for the gateway, with the evidence that a restart has to go by. */
  record GatewayCheck(
      CheckResult result,
      ProcessInfo process,
      Optional<GatewayHome> home,
      Supervision supervision) {
    /** Creates a check for which the supervisor was not asked. */
    GatewayCheck(CheckResult result, ProcessInfo process) {
      this(result, process, Optional.empty(), GatewayRestarter.NOT_VISIBLE);
    }
  }

  TargetChecker(GuardTarget target, Clock clock) {
    this.target = target;
    this.clock = clock;
  }

  CheckResult checkExtra(ExtraTarget extra, GuardSettings settings) throws IOException {
    Optional<GatewayHome.Finder> finder = target.restarter().homeFinder();
    HostProbe probe =
        finder.isPresent()
            ? HostProbe.of(finder.get().find().host(), clock)
            : new LocalProbe(clock);
    return switch (extra) {
      case ExtraTarget.Port(_, String host, int port) -> probe.checkPort(host, port, settings);
      case ExtraTarget.Lease(_, String file) -> probe.checkLease(file, settings);
    };
  }

  /** Reads the health report, tries the port and, if either fails, asks the supervisor. */
  GatewayCheck checkGateway(GuardSettings settings) throws IOException {
    Optional<GatewayHome> home = target.restarter().gatewayHome();
    HealthSource source = target.health().apply(settings.time(GuardParameter.LEASE_STALE));
    HealthReport report = source.check();
    if (home.isEmpty()) {
      return new GatewayCheck(
          withUrlPort(fromHealthReport(report), checkUrls(settings)), report.process());
    }
    CheckResult result =
        mergePortResult(fromHealthReport(report), checkPort(home.get(), settings, report));
    if (result.kind() == Kind.OK) {
      return new GatewayCheck(result, report.process());
    }
    Supervision supervision = target.restarter().support().supervision(home.get());
    if (supervision instanceof SystemService service && report.process().runsBeside(service)) {
      // The process may have been the service's own, and have been stopped since the report.
      HealthReport again = source.check();
      if (!again.process().pid().equals(report.process().pid())) {
        report = again;
        result = fromHealthReport(again);
      }
    }
    return new GatewayCheck(
        withSupervision(result, supervision, report), report.process(), home, supervision);
  }

  /** Only the gateway's loop counts. Another component that fails is no reason to restart. */
  static CheckResult fromHealthReport(HealthReport report) {
    Kind kind =
        switch (report.gateway().level()) {
          case RUNNING, DEGRADED -> Kind.OK;
          case UNKNOWN -> Kind.BLIND;
          case STARTING -> Kind.IN_HAND;
          case STOPPED -> Kind.STOPPED;
          case MISCONFIGURED -> Kind.MISCONFIGURED;
          case WEDGED, CRASHED, WATCHDOG_KILLED, RESTARTING ->
              report.process().stoppedOnPurpose() || diedStopping(report)
                  ? Kind.STOPPED
                  : Kind.DOWN;
        };
    return kind == Kind.OK ? CheckResult.OK : new CheckResult(kind, report.gateway().summary());
  }

  /** The shutdown watchdog fires only in a gateway that is already stopping. */
  private static boolean diedStopping(HealthReport report) {
    Optional<WatchdogKind> killer = report.lastKill().flatMap(HealthEvent::watchdog);
    return report.gateway().level() == HealthLevel.WATCHDOG_KILLED
        && killer.equals(Optional.of(WatchdogKind.SHUTDOWN));
  }

  /** A closed port decides the result only if the gateway otherwise seems fine. */
  static CheckResult mergePortResult(CheckResult gateway, CheckResult port) {
    return gateway.kind() == Kind.OK ? port : gateway.with(gateway.kind(), port.problems());
  }

  /** A URL's port may be closed because of our own network, so it never leads to a restart. */
  static CheckResult withUrlPort(CheckResult gateway, CheckResult port) {
    if (port.kind() == Kind.OK) {
      return gateway;
    }
    Kind kind = gateway.kind();
    return gateway.with(kind == Kind.OK || kind == Kind.DOWN ? Kind.BLIND : kind, port.problems());
  }

  /**
   * The service's state outranks the files, because a gateway that was killed during a stop leaves
   * the same files as one that crashed.
   */
  static CheckResult withSupervision(
      CheckResult result, Supervision supervision, HealthReport report) {
    Kind kind = result.kind();
    if ((kind != Kind.DOWN && kind != Kind.STOPPED)
        || !(supervision instanceof SystemService service)
        || report.process().runsBeside(service)) {
      return result;
    }
    List<String> cause = List.of(service.message());
    return switch (service.state()) {
      case RUNNING -> result;
      case STARTING, STOPPING, RESTART_PENDING -> result.with(Kind.IN_HAND, cause);
      case STOPPED, STOPPED_OR_FAILED -> result.with(Kind.STOPPED, cause);
      case MISCONFIGURED -> result.with(Kind.MISCONFIGURED, cause);
      case FAILED, GAVE_UP ->
          service.exitStatus().orElse(0) == EXIT_CONFIG_ERROR
              ? result.with(Kind.MISCONFIGURED, cause)
              : result.with(report.process().stoppedOnPurpose() ? kind : Kind.DOWN, cause);
    };
  }

  /**
   * A closed port is a reason to restart only if it is known to be the gateway's own, and the
   * gateway is not closing it as part of a shutdown.
   */
  private CheckResult checkPort(GatewayHome home, GuardSettings settings, HealthReport report) {
    OptionalInt own = target.restarter().support().port(home);
    OptionalInt chosen = settings.port().isPresent() ? settings.port() : own;
    if (chosen.isEmpty()) {
      return CheckResult.OK;
    }
    int port = chosen.getAsInt();
    ProcessInfo process = report.process();
    CheckResult found = HostProbe.of(home.host(), clock).checkPort(LOOPBACK, port, settings);
    if (chosen.equals(own)
        || found.kind() == Kind.BLIND
        || fromHealthReport(report).kind() != Kind.OK) {
      return found;
    }
    if (found.kind() == Kind.OK) {
      portOwner.onAccepted(home.host(), process, port);
      return found;
    }
    if (report.gateway().level() != HealthLevel.RUNNING) {
      return found.with(
          process.stoppedOnPurpose() ? Kind.STOPPED : Kind.BLIND,
          List.of(report.gateway().summary()));
    }
    return portOwner.isOwner(process, port)
        ? found
        : found.with(
            Kind.BLIND,
            List.of(
                "The gateway service is running, but Wakeline has never seen it listen on that port. Check the port."));
  }

  /**
   * Passes if any URL's port accepts. A URL behind a proxy passes, since only the proxy can try it.
   */
  private CheckResult checkUrls(GuardSettings settings) throws IOException {
    CheckResult last = CheckResult.OK;
    for (Route url : target.urls()) {
      try (OpenRoute route = url.open()) {
        GatewayAddress address = route.address();
        last =
            route.transport().proxy().isPresent()
                ? CheckResult.OK
                : new LocalProbe(clock).checkPort(address.host(), address.port(), settings);
      }
      if (last.kind() == Kind.OK) {
        break;
      }
    }
    return last;
  }
}
