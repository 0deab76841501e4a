package wakeline.ui.desktop;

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

/** The app's state as text for the diagnostics, by file name. No chat and no config is in it. */
final class DiagnosticReports {
  private static final Pattern RELEASE = Pattern.compile("^(Hermes|Kurahi) v?\\d[\\w.+-]*");

  private DiagnosticReports() {}

  static Map<String, List<String>> of(Optional<Connection> open) {
    var reports = new HashMap<String, List<String>>();
    reports.put(
        "versions.txt",
        Stream.of(
                Stream.of(Versions.app()),
                Versions.platform().stream(),
                open.stream().flatMap(DiagnosticReports::release))
            .flatMap(lines -> lines)
            .toList());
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

  /** Only this much of the evidence, whose other sentences may name a chat or a job. */
  private static Stream<String> release(Connection connection) {
    return connection.health().report().get().stream()
        .flatMap(look -> look.report().statuses().stream())
        .flatMap(row -> row.evidence().stream())
        .flatMap(it -> RELEASE.matcher(it.text()).results())
        .map(MatchResult::group)
        .distinct();
  }

  private static List<String> state(Connection connection) {
    var lines = new ArrayList<String>();
    lines.add("Product: " + connection.saved().product().id());
    lines.add("Link: " + connection.status().get().state());
    lines.add("Timing: " + connection.saved().timing());
    connection.health().report().get().stream()
        .flatMap(look -> look.report().statuses().stream())
        .map(
            row ->
                row.component().title()
                    + ": "
                    + (row.absent() ? "not reported" : row.level().word()))
        .forEach(lines::add);
    return lines;
  }
}
