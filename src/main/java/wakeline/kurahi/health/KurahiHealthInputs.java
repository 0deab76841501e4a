package wakeline.kurahi.health;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.health.Evidence;
import wakeline.health.HealthEvent;
import wakeline.health.HealthEvent.Kind;
import wakeline.health.supervisor.Supervision;
import wakeline.io.Json;
import wakeline.io.UntrustedText;
import wakeline.kurahi.client.HealthResponse;
import wakeline.kurahi.client.ShutdownListener.Shutdown;
import wakeline.kurahi.health.HomeEvidence.Holder;
import wakeline.kurahi.health.HomeEvidence.Lease;
import wakeline.loop.Durations;

/**
 * All that one check has gathered.
 *
 * @param at by our clock
 * @param files empty if the connection has no home, or if it is unreadable
 * @param unreadable why the home cannot be read, though the connection has one
 * @param supervision asked only while the gateway does not answer
 */
record KurahiHealthInputs(
    Instant at,
    HealthResponse response,
    Optional<HomeEvidence> files,
    Optional<String> unreadable,
    Optional<Shutdown> shutdown,
    Optional<Supervision> supervision) {

  Instant serverTime() {
    Optional<Instant> reported =
        response instanceof HealthResponse.Answered answer
            ? HomeEvidence.time(answer.report().path("timestamp"))
            : Optional.empty();
    return files.map(HomeEvidence::now).or(() -> reported).orElse(at);
  }

  Duration age(Instant serverMoment) {
    return Durations.max(Duration.ZERO, Duration.between(serverMoment, serverTime()));
  }

  Optional<Lease> lease() {
    return files.flatMap(HomeEvidence::lease);
  }

  /** The most significant evidence comes first. */
  List<Evidence> evidence() {
    List<Evidence> all = new ArrayList<>();
    files.ifPresent(found -> all.add(leaseEvidence(found)));
    unreadable.ifPresent(reason -> all.add(new Evidence(HomeEvidence.LEASE, reason)));
    shutdown.ifPresent(event -> all.add(shutdownEvidence(event)));
    all.add(responseEvidence());
    crash().ifPresent(it -> all.add(new Evidence("logs/crash-*.json", died(it), age(it.at()))));
    supervision.ifPresent(it -> all.add(new Evidence("supervisor", it.message())));
    return all;
  }

  /** Returns the exits that the evidence shows, one for each process. */
  List<HealthEvent> exits() {
    return Stream.of(
            lease().filter(it -> it.holder() == Holder.GONE).map(KurahiHealthInputs::killed),
            crash()
                .filter(crash -> lease().filter(it -> it.pid() == crash.pid()).isEmpty())
                .map(it -> HealthEvent.of("crash:" + it.at(), Kind.CRASH, it.at(), died(it))),
            shutdown
                .filter(it -> !it.restarting())
                .map(
                    it ->
                        HealthEvent.of(
                            "stop:" + it.at(), Kind.STOP, it.at(), "Kurahi was stopped.")))
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<HomeEvidence.Crash> crash() {
    return files.flatMap(HomeEvidence::crash);
  }

  private static HealthEvent killed(Lease lease) {
    String text = "Process " + lease.pid() + " ended without giving up its lease.";
    return HealthEvent.of("killed:" + lease.started(), Kind.CRASH, lease.renewed(), text);
  }

  private Evidence shutdownEvidence(Shutdown event) {
    String what = event.restarting() ? "a restart" : "that it was stopping";
    Duration age = Durations.max(Duration.ZERO, Duration.between(event.at(), at));
    return new Evidence("shutdown event", "Kurahi announced " + what + ".", age);
  }

  private Evidence responseEvidence() {
    return switch (response) {
      case HealthResponse.Answered(var report) -> {
        String text =
            "Kurahi %s calls itself %s."
                .formatted(Json.text(report, "version"), Json.text(report, "status"));
        yield new Evidence("/health", UntrustedText.oneLine(text), Duration.ZERO);
      }
      case HealthResponse.Unanswered(String reason) ->
          new Evidence("/health", "The port accepts connections, but no report came. " + reason);
      case HealthResponse.Unreachable(String reason) -> new Evidence("/health", reason);
    };
  }

  private Evidence leaseEvidence(HomeEvidence found) {
    if (found.lease().isEmpty()) {
      return new Evidence(HomeEvidence.LEASE, "There is no lease.", age(found.runChanged()));
    }
    Lease lease = found.lease().get();
    String which =
        switch (lease.holder()) {
          case ALIVE -> "exists";
          case GONE -> "is gone";
          case ELSEWHERE -> "is on another host or in a container";
        };
    return new Evidence(
        HomeEvidence.LEASE,
        "Last renewed by process %d, which %s.".formatted(lease.pid(), which),
        age(lease.renewed()));
  }

  private static String died(HomeEvidence.Crash crash) {
    return "Process %d hit an uncaught error: %s".formatted(crash.pid(), crash.message());
  }
}
