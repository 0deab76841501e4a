package wakeline.health.guard;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import wakeline.health.HealthSource;
import wakeline.health.Life;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Row;
import wakeline.health.Verdict;
import wakeline.health.guard.Finding.Kind;
import wakeline.health.guard.machine.Claims;
import wakeline.health.guard.machine.Machine;
import wakeline.health.restart.Answer;
import wakeline.health.restart.Operator;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Supervision.Managed;
import wakeline.host.Site;
import wakeline.link.GatewayAddress;
import wakeline.link.Passage;
import wakeline.link.Route;
import wakeline.loop.Clock;
import wakeline.loop.Durations;

/**
 * The gateway that a guard looks after, with the ways to check it. Every call blocks. Ports and
 * leases are checked on the gateway's machine, or on this one if only a URL leads there.
 */
public final class Ward {
  private final Function<Duration, HealthSource> health;
  private final Operator operator;
  private final List<Route> urls;
  private final Claims.Finder claimsByUrl;
  private final Clock clock;
  private final PortOwner portOwner = new PortOwner();

  /**
   * Checks nothing yet.
   *
   * @param health its source for a given age at which a lease is stale, if the product has leases
   * @param urls those whose port is tried for want of a site
   * @param claimsByUrl where guards that have no site agree on a restart
   */
  public Ward(
      Function<Duration, HealthSource> health,
      Operator operator,
      List<Route> urls,
      Claims.Finder claimsByUrl,
      Clock clock) {
    this.health = health;
    this.operator = operator;
    this.urls = List.copyOf(urls);
    this.claimsByUrl = claimsByUrl;
    this.clock = clock;
  }

  public Operator operator() {
    return operator;
  }

  Clock clock() {
    return clock;
  }

  /**
   * One check of the gateway.
   *
   * @param supervision what it was judged by, if it has a site and was not fine
   */
  record Checked(Finding finding, Life life, Optional<Supervision> supervision) {
    Checked(Finding finding) {
      this(finding, Life.UNKNOWN, Optional.empty());
    }

    /** What to remember of who runs the gateway. Only a live one shows that for certain. */
    Optional<String> runElsewhere(Optional<String> remembered) {
      boolean alive = finding.kind() == Kind.OK || life.pid().isPresent();
      return alive ? life.runElsewhere().map(Supervision.Other::refusal) : remembered;
    }

    /** A gateway that something else ran may be frozen out of sight, or about to be relaunched. */
    Finding findingGiven(Optional<String> runElsewhere) {
      return finding.kind() == Kind.DOWN && life.runElsewhere().isEmpty()
          ? runElsewhere.map(by -> finding.with(Kind.BLIND, List.of(by))).orElse(finding)
          : finding;
    }
  }

  Checked checkGateway(GuardSettings settings) throws IOException {
    Optional<Site> site = site();
    Duration patience = settings.time(Knob.PORT_TIMEOUT);
    HealthSource source = health.apply(settings.time(Knob.LEASE_STALE));
    Report report = source.look();
    Finding finding = Finding.of(report);
    if (site.isEmpty()) {
      return new Checked(finding.fromAfar(anyUrl(patience)), report.life(), Optional.empty());
    }
    finding = finding.and(gatewayPort(site.get(), settings, report));
    if (finding.kind() == Kind.OK) {
      return new Checked(finding, report.life(), Optional.empty());
    }
    Supervision supervision = operator.supervision();
    if (supervision instanceof Managed service && Operator.runsBeside(service, report.life())) {
      // Or else it was the service's own process, and a stop has ended it since the look.
      Report again = source.look();
      if (!again.life().pid().equals(report.life().pid())) {
        report = again;
        finding = Finding.of(again);
      }
    }
    finding = finding.under(supervision, report);

    return new Checked(finding, report.life(), Optional.of(supervision));
  }

  /**
   * A closed port is a reason to restart only if it is known to be the gateway's own, and the
   * gateway is not closing it on its way out.
   */
  private Finding gatewayPort(Site site, GuardSettings settings, Report report) {
    OptionalInt own = operator.controls().port(site);
    OptionalInt chosen = settings.port().isPresent() ? settings.port() : own;
    if (chosen.isEmpty()) {
      return Finding.OK;
    }
    int port = chosen.getAsInt();
    Life life = report.life();
    Finding found =
        port(machine(Optional.of(site)), "127.0.0.1", port, settings.time(Knob.PORT_TIMEOUT));
    if (chosen.equals(own) || found.kind() == Kind.BLIND || Finding.of(report).kind() != Kind.OK) {
      return found;
    }
    if (found.kind() == Kind.OK) {
      portOwner.accepted(site.host(), life, port);
      return found;
    }
    Row gateway = report.row(Part.GATEWAY_LOOP);
    if (gateway.verdict() != Verdict.RUNNING) {
      return found.with(
          life.stoppedOnPurpose() ? Kind.STOPPED : Kind.BLIND, List.of(gateway.summary()));
    }
    return portOwner.isGateways(life, port)
        ? found
        : found.with(
            Kind.BLIND,
            List.of("The gateway runs, and has not been seen to listen there. Check the port."));
  }

  /** Goes by the supervisor as the check saw it, so that a stop since then is not undone. */
  Answer restart(Checked checked) throws IOException {
    Optional<Site> site = site();
    return site.isPresent() && checked.supervision().isPresent()
        ? operator.ask(site.get(), checked.supervision().get(), checked.life())
        : operator.ask(checked.life());
  }

  Finding check(ExtraTarget target, GuardSettings settings) throws IOException {
    Machine machine = machine(site());
    return switch (target) {
      case ExtraTarget.Port(_, String host, int port) ->
          port(machine, host, port, settings.time(Knob.PORT_TIMEOUT));
      case ExtraTarget.Lease(_, String file) ->
          lease(machine, file, settings.time(Knob.LEASE_STALE));
    };
  }

  Claims claims() throws IOException {
    Optional<Site> site = site();
    return site.isPresent()
        ? machine(site).claims(site.get().path(Claims.FOLDER))
        : claimsByUrl.find();
  }

  private Optional<Site> site() throws IOException {
    return operator.gatewayHome();
  }

  private Machine machine(Optional<Site> site) {
    return site.map(it -> Machine.of(it.host(), clock)).orElseGet(() -> Machine.here(clock));
  }

  /** Behind a proxy, only the proxy can try the port. */
  private Finding anyUrl(Duration patience) throws IOException {
    Finding last = Finding.OK;
    for (Route url : urls) {
      try (Passage passage = url.open()) {
        GatewayAddress address = passage.address();
        last =
            passage.transport().proxy().isPresent()
                ? Finding.OK
                : port(Machine.here(clock), address.host(), address.port(), patience);
      }
      if (last.kind() == Kind.OK) {
        break;
      }
    }
    return last;
  }

  private static Finding port(Machine machine, String host, int port, Duration patience) {
    try {
      return machine.accepts(host, port, patience)
          ? Finding.OK
          : new Finding(Kind.DOWN, closed(host, port, patience));
    } catch (IOException e) {
      return new Finding(Kind.BLIND, String.valueOf(e.getMessage()));
    }
  }

  private static String closed(String host, int port, Duration patience) {
    return "Port %d of %s did not accept within %s."
        .formatted(port, host, Durations.format(patience));
  }

  private static Finding lease(Machine machine, String file, Duration stale) throws IOException {
    Optional<Machine.Lease> lease = machine.lease(file);
    if (lease.isEmpty()) {
      return new Finding(Kind.DOWN, "There is no " + file + ".");
    }
    OptionalLong pid = lease.get().pid();
    if (pid.isPresent() && !machine.isAlive(pid.getAsLong())) {
      return new Finding(
          Kind.DOWN, "%s names process %d, which has ended.".formatted(file, pid.getAsLong()));
    }
    Duration age = lease.get().age();
    if (age.abs().compareTo(stale) <= 0) {
      return Finding.OK;
    }
    String words = Durations.format(age.abs());
    return age.isNegative()
        ? new Finding(Kind.BLIND, "%s is dated %s ahead of the clock.".formatted(file, words))
        : new Finding(Kind.DOWN, "%s was last touched %s ago.".formatted(file, words));
  }
}
