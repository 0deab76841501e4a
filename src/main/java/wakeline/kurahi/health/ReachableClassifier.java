package wakeline.kurahi.health;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import wakeline.health.HealthLevel;
import wakeline.health.ProcessInfo;
import wakeline.kurahi.client.KurahiJson;
import wakeline.kurahi.health.HomeEvidence.Holder;
import wakeline.kurahi.health.HomeEvidence.Lease;
import wakeline.loop.Durations;

/**
 * Judges a gateway that answers. Node serves {@code /health} on its one event loop, so an answer
 * proves that the loop turns. Pure.
 */
record ReachableClassifier(KurahiHealthInputs inputs, JsonNode report, Duration staleAfter) {

  KurahiAssessment classify() {
    List<String> conflicts = conflict().stream().toList();
    if (inputs.unreadable().isPresent()) {
      return assessment(
          HealthLevel.UNKNOWN,
          "Kurahi answers, but its lease cannot be checked. " + inputs.unreadable().get(),
          "Log in as the user that runs Kurahi.",
          conflicts);
    }
    if (!report.at("/lease/held").asBoolean(true)) {
      return assessment(
          HealthLevel.DEGRADED,
          "Kurahi has lost its lease.",
          "Look for a second gateway on the same home, and restart this one.",
          conflicts);
    }
    if (!conflicts.isEmpty()) {
      return assessment(
          HealthLevel.DEGRADED,
          "Kurahi answers, but the lease does not bear that out.",
          "Check that the port and the home belong to the same gateway.",
          conflicts);
    }
    if (report.path("status").asText().equals("healthy")) {
      return assessment(HealthLevel.RUNNING, "Kurahi is running.", "", conflicts);
    }
    if (report.path("integrity").asText().equals("failed")) {
      return assessment(
          HealthLevel.DEGRADED,
          "Kurahi runs, but a file that it guards has been changed.",
          "Look for the integrity failure in its log.",
          conflicts);
    }
    String credentials = KurahiJson.quote(report.at("/auth/status").asText("in doubt"));
    return assessment(
        HealthLevel.DEGRADED,
        "Kurahi runs, but its model credentials are " + credentials + ".",
        "Sign in to the model provider on the gateway. A restart does not help.",
        conflicts);
  }

  private Optional<String> conflict() {
    if (inputs.lease().isEmpty()) {
      return Optional.of("Kurahi says that it holds a lease, and this home has none.")
          .filter(_ -> inputs.files().isPresent() && report.at("/lease/held").booleanValue());
    }
    Lease lease = inputs.lease().get();
    long pid = report.path("pid").asLong(lease.pid());
    if (pid != lease.pid()) {
      return Optional.of(
          "Process %d answers, and the lease names process %d.".formatted(pid, lease.pid()));
    }
    if (lease.holder() == Holder.GONE) {
      return Optional.of("Kurahi answers, and the process that the lease names is gone.");
    }
    Duration age = inputs.age(lease.renewed());
    return Optional.of(
            "Kurahi answers, and its lease has not been renewed for %s."
                .formatted(Durations.format(age)))
        .filter(_ -> age.compareTo(staleAfter) > 0);
  }

  /** A restart within the process keeps its pid and its uptime, and changes only the start. */
  private KurahiAssessment assessment(
      HealthLevel level, String summary, String advice, List<String> conflicts) {
    Optional<Instant> started = HomeEvidence.time(report.path("startedAt"));
    OptionalLong pid =
        report.path("pid").isNumber()
            ? OptionalLong.of(report.path("pid").asLong())
            : OptionalLong.empty();
    return new KurahiAssessment(
        level,
        summary,
        advice,
        ProcessInfo.alive(started.map(Instant::toString), pid, started, Optional.empty()),
        conflicts);
  }
}
