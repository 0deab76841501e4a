package wakeline.kurahi.health;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import wakeline.health.Assessment;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.Evidence;
import wakeline.health.HealthEvent;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.HealthSource;
import wakeline.health.supervisor.ServiceManager;
import wakeline.health.supervisor.Supervision;
import wakeline.host.GatewayHome;
import wakeline.io.Errors;
import wakeline.kurahi.client.HealthApi;
import wakeline.kurahi.client.HealthResponse;
import wakeline.kurahi.client.KurahiEndpoint;
import wakeline.kurahi.client.ShutdownListener.Shutdown;

/** Reads Kurahi's health from {@code /health}, its shutdown event and, if possible, its home. */
public final class KurahiHealth implements HealthSource {
  /** This is Kurahi's own limit of four missed renewals. */
  public static final Duration LEASE_STALE_AFTER = Duration.ofSeconds(60);

  private static final List<ComponentStatus> NOT_READ =
      List.of(
          ComponentStatus.absent(Component.CHAT_BACKEND, "Wakeline does not chat with Kurahi."),
          ComponentStatus.absent(Component.PLATFORMS, "Wakeline does not read Kurahi's channels."),
          ComponentStatus.absent(Component.SCHEDULER, "Wakeline does not read Kurahi's jobs."));

  private final Supplier<List<KurahiEndpoint>> endpoints;
  private final Optional<GatewayHome.Finder> homeFinder;
  private final Supplier<Optional<Shutdown>> shutdown;
  private final Duration staleAfter;

  /** The endpoints are tried in the order given, until one answers. */
  public KurahiHealth(
      Supplier<List<KurahiEndpoint>> endpoints,
      Optional<GatewayHome.Finder> homeFinder,
      Supplier<Optional<Shutdown>> shutdown,
      Duration staleAfter) {
    this.endpoints = endpoints;
    this.homeFinder = homeFinder;
    this.shutdown = shutdown;
    this.staleAfter = staleAfter;
  }

  /**
   * The files are read last, because a request may take seconds and the lease would age meanwhile.
   */
  @Override
  public HealthReport check() {
    HealthResponse response = fetchHealth();
    Optional<HomeEvidence> files = Optional.empty();
    Optional<String> unreadable = Optional.empty();
    Optional<Supervision> supervision = Optional.empty();
    if (homeFinder.isPresent()) {
      try {
        GatewayHome home = homeFinder.get().find();
        if (!(response instanceof HealthResponse.Answered)) {
          supervision = Optional.of(new ServiceManager(home, KurahiRestartSupport.NAMES).find());
        }
        files = Optional.of(KurahiHomeReader.evidence(home));
      } catch (IOException e) {
        unreadable = Optional.of(Errors.message(e));
        supervision = Optional.empty();
      }
    }
    var inputs =
        new KurahiHealthInputs(
            Instant.now(), response, files, unreadable, shutdown.get(), supervision);
    return classify(inputs, staleAfter);
  }

  private HealthResponse fetchHealth() {
    List<HealthResponse> failed = new ArrayList<>();
    for (KurahiEndpoint endpoint : endpoints.get()) {
      HealthResponse response = HealthApi.fetch(endpoint);
      if (response instanceof HealthResponse.Answered) {
        return response;
      }
      failed.add(response);
    }
    return failed.stream()
        .filter(HealthResponse.Unanswered.class::isInstance)
        .findFirst()
        .orElse(failed.getFirst());
  }

  static HealthReport classify(KurahiHealthInputs inputs, Duration staleAfter) {
    List<ComponentStatus> statuses = new ArrayList<>(NOT_READ);
    List<HealthEvent> events = new ArrayList<>(inputs.exits());
    Assessment assessment;
    if (inputs.response() instanceof HealthResponse.Answered(JsonNode report)) {
      assessment = new ReachableClassifier(inputs, report, staleAfter).classify();
      statuses.add(
          new ComponentStatus(Component.LINK, HealthLevel.RUNNING, "The gateway can be reached."));
      statuses.add(memory(report.path("memory")));
      Optional<Instant> boot = assessment.process().since();
      boot.ifPresent(
          at ->
              events.add(
                  HealthEvent.of("boot:" + at, HealthEvent.Kind.BOOT, at, "Kurahi started.")));
    } else {
      assessment = new UnreachableClassifier(inputs, staleAfter).classify();
      statuses.add(ComponentStatus.blind(Component.LINK, "The gateway does not answer.", ""));
    }
    statuses.add(assessment.toStatus(inputs.evidence()));
    return new HealthReport(
        inputs.serverTime(), statuses, assessment.conflicts(), assessment.process(), events);
  }

  private static ComponentStatus memory(JsonNode memory) {
    if (!memory.path("rss").isNumber()) {
      return ComponentStatus.absent(
          Component.MEMORY, "Kurahi reports this only for a token that it accepts over HTTP.");
    }
    String used = "The gateway uses %d MiB.".formatted(memory.path("rss").asLong() >> 20);
    String heap = "Its heap holds %d MiB.".formatted(memory.path("heapUsed").asLong() >> 20);
    return new ComponentStatus(Component.MEMORY, HealthLevel.RUNNING, used)
        .withEvidence(List.of(new Evidence("/health", heap, Duration.ZERO)));
  }
}
