package wakeline.health.guard;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.HealthSource;
import wakeline.health.ProcessInfo;
import wakeline.health.guard.CheckResult.Kind;
import wakeline.health.guard.machine.HostProbe;
import wakeline.health.guard.machine.RestartClaims;
import wakeline.health.restart.GatewayRestarter;
import wakeline.health.restart.RestartResult;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Supervision.Managed;
import wakeline.host.GatewayHome;
import wakeline.io.Errors;
import wakeline.loop.Clock;
import wakeline.loop.Durations;
import wakeline.net.GatewayAddress;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/**
 * The gateway that a guard looks after, with the ways to check it. Every call blocks. Ports and
 * leases are checked on the gateway's machine, or on this one if only a URL leads there.
 */
public final class TargetChecker {
  private final Function<Duration, HealthSource> health;
  private final GatewayRestarter restarter;
  private final List<Route> urls;
  private final RestartClaims.Finder claimsByUrl;
  private final Clock clock;
  private final PortOwnerTracker portOwner = new PortOwnerTracker();

  /**
   * Checks nothing yet.
   *
   * @param health its source for a given age at which a lease is stale, if the product has leases
   * @param urls those whose port is tried for want of a site
   * @param claimsByUrl where guards that have no site agree on a restart
   */
  public TargetChecker(
      Function<Duration, HealthSource> health,
      GatewayRestarter restarter,
      List<Route> urls,
      RestartClaims.Finder claimsByUrl,
      Clock clock) {
    this.health = health;
    this.restarter = restarter;
    this.urls = List.copyOf(urls);
    this.claimsByUrl = claimsByUrl;
    this.clock = clock;
  }

  public GatewayRestarter restarter() {
    return restarter;
  }

  Clock clock() {
    return clock;
  }

  /**
   * One check of the gateway.
   *
   * @param supervision what it was judged by, if it has a site and was not fine
   */
  record GatewayCheck(CheckResult result, ProcessInfo process, Optional<Supervision> supervision) {
    GatewayCheck(CheckResult result) {
      this(result, ProcessInfo.UNKNOWN, Optional.empty());
    }

    /** What to remember of who runs the gateway. Only a live one shows that for certain. */
    Optional<String> runElsewhere(Optional<String> remembered) {
      boolean alive = result.kind() == Kind.OK || process.pid().isPresent();
      return alive ? process.runElsewhere().map(Supervision.Other::refusal) : remembered;
    }

    /** A gateway that something else ran may be frozen out of sight, or about to be relaunched. */
    CheckResult findingGiven(Optional<String> runElsewhere) {
      return result.kind() == Kind.DOWN && process.runElsewhere().isEmpty()
          ? runElsewhere.map(by -> result.with(Kind.BLIND, List.of(by))).orElse(result)
          : result;
    }
  }

  GatewayCheck checkGateway(GuardSettings settings) throws IOException {
    Optional<GatewayHome> home = home();
    Duration timeout = settings.time(GuardParameter.PORT_TIMEOUT);
    HealthSource source = health.apply(settings.time(GuardParameter.LEASE_STALE));
    HealthReport report = source.check();
    CheckResult result = CheckResult.of(report);
    if (home.isEmpty()) {
      return new GatewayCheck(
          result.withUrlPort(anyUrl(timeout)), report.process(), Optional.empty());
    }
    result = result.withPort(gatewayPort(home.get(), settings, report));
    if (result.kind() == Kind.OK) {
      return new GatewayCheck(result, report.process(), Optional.empty());
    }
    Supervision supervision = restarter.supervision();
    if (supervision instanceof Managed service
        && GatewayRestarter.runsBeside(service, report.process())) {
      // Or else it was the service's own process, and a stop has ended it since the look.
      HealthReport again = source.check();
      if (!again.process().pid().equals(report.process().pid())) {
        report = again;
        result = CheckResult.of(again);
      }
    }
    result = result.withSupervision(supervision, report);

    return new GatewayCheck(result, report.process(), Optional.of(supervision));
  }

  /**
   * A closed port is a reason to restart only if it is known to be the gateway's own, and the
   * gateway is not closing it on its way out.
   */
  private CheckResult gatewayPort(GatewayHome home, GuardSettings settings, HealthReport report) {
    OptionalInt own = restarter.support().port(home);
    OptionalInt chosen = settings.port().isPresent() ? settings.port() : own;
    if (chosen.isEmpty()) {
      return CheckResult.OK;
    }
    int port = chosen.getAsInt();
    ProcessInfo process = report.process();
    CheckResult found =
        port(
            machine(Optional.of(home)),
            "127.0.0.1",
            port,
            settings.time(GuardParameter.PORT_TIMEOUT));
    if (chosen.equals(own)
        || found.kind() == Kind.BLIND
        || CheckResult.of(report).kind() != Kind.OK) {
      return found;
    }
    if (found.kind() == Kind.OK) {
      portOwner.accepted(home.host(), process, port);
      return found;
    }
    ComponentStatus gateway = report.status(Component.GATEWAY_LOOP);
    if (gateway.level() != HealthLevel.RUNNING) {
      return found.with(
          process.stoppedOnPurpose() ? Kind.STOPPED : Kind.BLIND, List.of(gateway.summary()));
    }
    return portOwner.isGateways(process, port)
        ? found
        : found.with(
            Kind.BLIND,
            List.of("The gateway runs, and has not been seen to listen there. Check the port."));
  }

  /** Goes by the supervisor as the check saw it, so that a stop since then is not undone. */
  RestartResult restart(GatewayCheck checked) throws IOException {
    Optional<GatewayHome> home = home();
    return home.isPresent() && checked.supervision().isPresent()
        ? restarter.restart(home.get(), checked.supervision().get(), checked.process())
        : restarter.restart(checked.process());
  }

  CheckResult check(ExtraTarget target, GuardSettings settings) throws IOException {
    HostProbe machine = machine(home());
    return switch (target) {
      case ExtraTarget.Port(_, String host, int port) ->
          port(machine, host, port, settings.time(GuardParameter.PORT_TIMEOUT));
      case ExtraTarget.Lease(_, String file) ->
          lease(machine, file, settings.time(GuardParameter.LEASE_STALE));
    };
  }

  RestartClaims claims() throws IOException {
    Optional<GatewayHome> home = home();
    return home.isPresent()
        ? machine(home).claims(home.get().path(RestartClaims.FOLDER))
        : claimsByUrl.find();
  }

  private Optional<GatewayHome> home() throws IOException {
    return restarter.gatewayHome();
  }

  private HostProbe machine(Optional<GatewayHome> home) {
    return home.map(it -> HostProbe.of(it.host(), clock)).orElseGet(() -> HostProbe.local(clock));
  }

  /** Behind a proxy, only the proxy can try the port. */
  private CheckResult anyUrl(Duration timeout) throws IOException {
    CheckResult last = CheckResult.OK;
    for (Route url : urls) {
      try (OpenRoute openRoute = url.open()) {
        GatewayAddress address = openRoute.address();
        last =
            openRoute.transport().proxy().isPresent()
                ? CheckResult.OK
                : port(HostProbe.local(clock), address.host(), address.port(), timeout);
      }
      if (last.kind() == Kind.OK) {
        break;
      }
    }
    return last;
  }

  private static CheckResult port(HostProbe machine, String host, int port, Duration timeout) {
    try {
      return machine.accepts(host, port, timeout)
          ? CheckResult.OK
          : new CheckResult(Kind.DOWN, closed(host, port, timeout));
    } catch (IOException e) {
      return new CheckResult(Kind.BLIND, Errors.message(e));
    }
  }

  private static String closed(String host, int port, Duration timeout) {
    return "Port %d of %s did not accept within %s."
        .formatted(port, host, Durations.format(timeout));
  }

  private static CheckResult lease(HostProbe machine, String file, Duration stale)
      throws IOException {
    Optional<HostProbe.Lease> lease = machine.lease(file);
    if (lease.isEmpty()) {
      return new CheckResult(Kind.DOWN, "There is no " + file + ".");
    }
    OptionalLong pid = lease.get().pid();
    if (pid.isPresent() && !machine.isAlive(pid.getAsLong())) {
      return new CheckResult(
          Kind.DOWN, "%s names process %d, which has ended.".formatted(file, pid.getAsLong()));
    }
    Duration age = lease.get().age();
    if (age.abs().compareTo(stale) <= 0) {
      return CheckResult.OK;
    }
    String words = Durations.format(age.abs());
    return age.isNegative()
        ? new CheckResult(Kind.BLIND, "%s is dated %s ahead of the clock.".formatted(file, words))
        : new CheckResult(Kind.DOWN, "%s was last touched %s ago.".formatted(file, words));
  }
}
