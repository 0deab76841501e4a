package wakeline.kurahi.health;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import wakeline.health.Evidence;
import wakeline.health.HealthEvent;
import wakeline.health.HealthEvent.Kind;
import wakeline.health.supervisor.Supervision;
import wakeline.kurahi.client.HealthResponse;
import wakeline.kurahi.client.KurahiJson;
import wakeline.kurahi.client.ShutdownListener.Shutdown;
import wakeline.kurahi.health.HomeEvidence.Holder;
import wakeline.kurahi.health.HomeEvidence.Lease;
import wakeline.loop.Durations;

/**
 * All that one look has found, before any of it is judged.
 *
 * @param at by our clock
 * @param files empty if no way leads to the home, or if it is unreadable
 * @param unreadable why the home cannot be read, though a way leads there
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

  /** The most telling first. */
  List<Evidence> evidence() {
    List<Evidence> all = new ArrayList<>();
    files.ifPresent(found -> all.add(leaseEvidence(found)));
    unreadable.ifPresent(reason -> all.add(new Evidence(HomeEvidence.LEASE, reason)));
    shutdown.ifPresent(
        it ->
            all.add(
                new Evidence(
                    "shutdown event",
                    it.restarting()
                        ? "Kurahi announced a restart."
                        : "Kurahi announced that it was stopping.",
                    Durations.max(Duration.ZERO, Duration.between(it.at(), at)))));
    all.add(
        switch (response) {
          case HealthResponse.Answered(var report) ->
              new Evidence(
                  "/health",
                  KurahiJson.quote(
                      "Kurahi %s calls itself %s."
                          .formatted(
                              report.path("version").asText(), report.path("status").asText())),
                  Duration.ZERO);
          case HealthResponse.Unanswered(String reason) ->
              new Evidence(
                  "/health", "The port accepts connections, but no report came. " + reason);
          case HealthResponse.Unreachable(String reason) -> new Evidence("/health", reason);
        });
    files
        .flatMap(HomeEvidence::crash)
        .ifPresent(it -> all.add(new Evidence("logs/crash-*.json", died(it), age(it.at()))));
    supervision.ifPresent(it -> all.add(new Evidence("supervisor", it.message())));
    return all;
  }

  /** The ends that the evidence shows. A process has one, however many witnesses saw it. */
  List<HealthEvent> exits() {
    List<HealthEvent> all = new ArrayList<>();
    lease()
        .filter(it -> it.holder() == Holder.GONE)
        .ifPresent(
            it ->
                all.add(
                    HealthEvent.of(
                        "killed:" + it.started(),
                        Kind.CRASH,
                        it.renewed(),
                        "Process " + it.pid() + " ended without giving up its lease.")));
    files
        .flatMap(HomeEvidence::crash)
        .filter(crash -> lease().filter(it -> it.pid() == crash.pid()).isEmpty())
        .ifPresent(
            it -> all.add(HealthEvent.of("crash:" + it.at(), Kind.CRASH, it.at(), died(it))));
    shutdown
        .filter(it -> !it.restarting())
        .ifPresent(
            it ->
                all.add(
                    HealthEvent.of("stop:" + it.at(), Kind.STOP, it.at(), "Kurahi was stopped.")));
    return all;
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
