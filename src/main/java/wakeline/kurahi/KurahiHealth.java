package wakeline.kurahi;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import wakeline.health.Evidence;
import wakeline.health.HealthEvent;
import wakeline.health.HealthSource;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Row;
import wakeline.health.Verdict;
import wakeline.health.supervisor.Supervisor;
import wakeline.host.Site;
import wakeline.kurahi.Farewells.Farewell;

/**
 * Kurahi's health, from {@code /health}, its last word on the link, and its home if we reach it.
 */
public final class KurahiHealth implements HealthSource {
  /** Kurahi's own limit: four missed renewals. */
  public static final Duration LEASE_STALE_AFTER = Duration.ofSeconds(60);

  private final Supplier<List<KurahiEntrance>> ways;
  private final Optional<Site.Finder> home;
  private final Supplier<Optional<Farewell>> farewell;
  private final Duration staleAfter;

  /** The ways are tried in the order given, until one answers. */
  public KurahiHealth(
      Supplier<List<KurahiEntrance>> ways,
      Optional<Site.Finder> home,
      Supplier<Optional<Farewell>> farewell,
      Duration staleAfter) {
    this.ways = ways;
    this.home = home;
    this.farewell = farewell;
    this.staleAfter = staleAfter;
  }

  /** The files come last: a knock may wait for seconds, and the lease must not age meanwhile. */
  @Override
  public Report look() {
    Knock knock = knock();
    var seen =
        new Sighting(
            Instant.now(),
            knock,
            Optional.empty(),
            Optional.empty(),
            farewell.get(),
            Optional.empty());
    try {
      if (home.isPresent()) {
        Site site = home.get().find();
        var supervision =
            Optional.of(new Supervisor(site, KurahiControls.NAMES))
                .filter(_ -> !(knock instanceof Knock.Answered))
                .map(Supervisor::look);
        seen =
            new Sighting(
                seen.at(),
                knock,
                Optional.of(HomeFiles.survey(site)),
                Optional.empty(),
                seen.farewell(),
                supervision);
      }
    } catch (IOException e) {
      seen =
          new Sighting(
              seen.at(),
              knock,
              Optional.empty(),
              Optional.of(String.valueOf(e.getMessage())),
              seen.farewell(),
              Optional.empty());
    }
    return judge(seen, staleAfter);
  }

  private Knock knock() {
    List<Knock> failed = new ArrayList<>();
    for (KurahiEntrance way : ways.get()) {
      Knock knock = HealthRoute.knock(way);
      if (knock instanceof Knock.Answered) {
        return knock;
      }
      failed.add(knock);
    }
    return failed.stream()
        .filter(Knock.Unanswered.class::isInstance)
        .findFirst()
        .orElse(failed.getFirst());
  }

  static Report judge(Sighting seen, Duration staleAfter) {
    List<Row> rows = new ArrayList<>();
    List<HealthEvent> traces = new ArrayList<>(seen.endings());
    Finding finding;
    if (seen.knock() instanceof Knock.Answered(JsonNode report)) {
      finding = new Answering(seen, report, staleAfter).judge();
      rows.add(new Row(Part.LINK, Verdict.RUNNING, "The gateway can be reached.", List.of(), ""));
      rows.add(memory(report));
      finding
          .life()
          .since()
          .ifPresent(
              at ->
                  traces.add(
                      HealthEvent.of("boot:" + at, HealthEvent.Kind.BOOT, at, "Kurahi started.")));
    } else {
      finding = new NotAnswering(seen, staleAfter).judge();
      rows.add(Row.blind(Part.LINK, "The gateway does not answer.", ""));
    }
    rows.add(
        new Row(
            Part.GATEWAY_LOOP,
            finding.verdict(),
            finding.summary(),
            seen.evidence(),
            finding.advice()));
    rows.add(Row.absent(Part.CHAT_BACKEND, "Wakeline does not chat with Kurahi."));
    rows.add(Row.absent(Part.PLATFORMS, "Wakeline does not read Kurahi's channels."));
    rows.add(Row.absent(Part.SCHEDULER, "Wakeline does not read Kurahi's jobs."));
    return new Report(seen.serverTime(), rows, finding.conflicts(), finding.life(), traces);
  }

  private static Row memory(JsonNode report) {
    JsonNode memory = report.path("memory");
    if (!memory.path("rss").isNumber()) {
      return Row.absent(
          Part.MEMORY, "Kurahi tells this only for a token that it accepts over HTTP.");
    }
    var heap =
        new Evidence(
            "/health",
            "Its heap holds %d MiB.".formatted(memory.path("heapUsed").asLong() >> 20),
            Duration.ZERO);
    return new Row(
        Part.MEMORY,
        Verdict.RUNNING,
        "The gateway uses %d MiB.".formatted(memory.path("rss").asLong() >> 20),
        List.of(heap),
        "");
  }
}
