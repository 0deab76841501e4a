package wakeline.kurahi.health;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;
import wakeline.health.Assessment;
import wakeline.health.HealthLevel;
import wakeline.health.ProcessInfo;
import wakeline.io.UntrustedText;
import wakeline.kurahi.health.HomeEvidence.Holder;
import wakeline.kurahi.health.HomeEvidence.Lease;
import wakeline.loop.Durations;

/**
 * Classifies a gateway that answers. Node serves {@code /health} on its one event loop, so a
 * response proves that the loop is running. It is pure.
 */
record ReachableClassifier(KurahiHealthInputs inputs, JsonNode report, Duration staleAfter) {

  Assessment classify() {
    Optional<String> conflict = conflict();
    Assessment assessment = assess(conflict.isPresent()).with(process());
    return conflict.map(assessment::withConflict).orElse(assessment);
  }

  private Assessment assess(boolean conflicting) {
    if (inputs.unreadable().isPresent()) {
      String summary =
          "Kurahi answers, but its lease cannot be checked. " + inputs.unreadable().get();
      return new Assessment(HealthLevel.UNKNOWN, summary, "Log in as the user that runs Kurahi.");
    }
    if (!report.at("/lease/held").asBoolean(true)) {
      return degraded(
          "Kurahi has lost its lease.",
          "Look for a second gateway on the same home, and restart this one.");
    }
    if (conflicting) {
      return degraded(
          "Kurahi answers, but its lease does not match.",
          "Check that the port and the home belong to the same gateway.");
    }
    if (report.path("status").asText().equals("healthy")) {
      return new Assessment(HealthLevel.RUNNING, "Kurahi is running.", "");
    }
    if (report.path("integrity").asText().equals("failed")) {
      return degraded(
          "Kurahi runs, but a file that it guards has been changed.",
          "Look for the integrity failure in its log.");
    }
    String credentials = UntrustedText.oneLine(report.at("/auth/status").asText("in doubt"));
    return degraded(
        "Kurahi runs, but its model credentials are " + credentials + ".",
        "Sign in to the model provider on the gateway. A restart does not help.");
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
    String stale =
        "Kurahi answers, and its lease has not been renewed for " + Durations.format(age) + ".";
    return Optional.of(stale).filter(_ -> age.compareTo(staleAfter) > 0);
  }

  /** A restart within the process keeps its pid and its uptime, and changes only the start. */
  private ProcessInfo process() {
    Optional<Instant> started = HomeEvidence.time(report.path("startedAt"));
    JsonNode pid = report.path("pid");
    return ProcessInfo.alive(
        started.map(Instant::toString),
        pid.isNumber() ? OptionalLong.of(pid.asLong()) : OptionalLong.empty(),
        started,
        Optional.empty());
  }

  private static Assessment degraded(String summary, String advice) {
    return new Assessment(HealthLevel.DEGRADED, summary, advice);
  }
}
