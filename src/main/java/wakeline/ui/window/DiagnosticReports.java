package wakeline.ui.window;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import wakeline.connection.Connection;
import wakeline.desktop.Versions;
import wakeline.health.ComponentStatus;

/**
 * Describes the app's state for the diagnostics, by file name. It includes no chat and no config.
 */
final class DiagnosticReports {
  private static final Pattern RELEASE = Pattern.compile("^(Hermes|Kurahi) v?\\d[\\w.+-]*");

  private DiagnosticReports() {}

  static Map<String, List<String>> of(Optional<Connection> open) {
    var reports = new HashMap<String, List<String>>();
    var versions = new ArrayList<>(List.of(Versions.app()));
    versions.addAll(Versions.platform());
    open.stream().flatMap(DiagnosticReports::release).forEach(versions::add);
    reports.put("versions.txt", versions);
    open.ifPresent(
        connection -> {
          reports.put(
              "timeline.txt",
              connection.timeline().get().reversed().stream()
                  .map(event -> event.at() + " " + event.kind() + " " + event.text())
                  .toList());
          reports.put("connection.txt", state(connection));
        });
    return reports;
  }

  /** Takes only the release from the evidence, whose other text may name a chat or a job. */
  private static Stream<String> release(Connection connection) {
    return statuses(connection)
        .flatMap(row -> row.evidence().stream())
        .flatMap(it -> RELEASE.matcher(it.text()).results())
        .map(MatchResult::group)
        .distinct();
  }

  private static List<String> state(Connection connection) {
    var lines = new ArrayList<String>();
    lines.add("Product: " + connection.saved().product().id());
    lines.add("Connection state: " + connection.status().get().state());
    lines.add("Timing: " + connection.saved().timing());
    statuses(connection)
        .map(
            it ->
                it.component().title() + ": " + (it.absent() ? "not reported" : it.level().word()))
        .forEach(lines::add);
    return lines;
  }

  private static Stream<ComponentStatus> statuses(Connection connection) {
    return connection.health().report().get().stream()
        .flatMap(it -> it.report().statuses().stream());
  }
}
