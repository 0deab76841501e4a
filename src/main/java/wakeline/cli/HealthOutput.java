package wakeline.cli;

import static java.time.temporal.ChronoUnit.SECONDS;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import wakeline.health.Evidence;
import wakeline.health.HealthEvent;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Row;
import wakeline.loop.Durations;

/** A health report as {@code wakeline health} prints it. */
final class HealthOutput {
  private static final String INDENT = " ".repeat(4);

  private HealthOutput() {}

  /** The first line stands alone, for monitoring tools that show no more. */
  static String text(Report report) {
    Row decisive = report.decisive();
    List<String> lines = new ArrayList<>();
    lines.add(report.verdict().word() + ": " + headline(report));
    if (!decisive.advice().isEmpty()) {
      lines.add("Next: " + decisive.advice());
    }
    report.conflicts().forEach(conflict -> lines.add("Conflicting: " + conflict));
    report
        .lastKill()
        .ifPresent(
            kill ->
                lines.add(
                    "Last watchdog kill: " + kill.at().truncatedTo(SECONDS) + ". " + kill.text()));
    for (Row row : report.rows()) {
      String word = row.absent() ? "no evidence" : row.verdict().word();
      lines.add("");
      lines.add("%s: %s. %s".formatted(row.part().title(), word, row.summary()));
      row.evidence().forEach(evidence -> lines.add(INDENT + line(evidence)));
      if (!row.advice().isEmpty() && !row.advice().equals(decisive.advice())) {
        lines.add(INDENT + "Next: " + row.advice());
      }
    }
    return lines.stream()
        .map(line -> line.replaceAll("\\p{Cc}", " "))
        .collect(Collectors.joining(System.lineSeparator()));
  }

  static String json(Report report) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("verdict", report.verdict().word());
    ArrayNode evidence = json.putArray("evidence");
    json.put("summary", headline(report)).put("advice", report.decisive().advice());
    json.put("server_time", report.serverTime().toString());
    ArrayNode rows = json.putArray("rows");
    for (Row row : report.rows()) {
      String part = word(row.part());
      rows.addObject()
          .put("part", part)
          .put("verdict", row.verdict().word())
          .put("summary", row.summary())
          .put("advice", row.advice())
          .put("absent", row.absent());
      if (row.isBlind()) {
        add(evidence, part, new Evidence("wakeline", row.summary()));
      }
      row.evidence().forEach(each -> add(evidence, part, each));
    }
    report.conflicts().forEach(json.putArray("conflicts")::add);
    report.life().pid().ifPresent(pid -> json.put("pid", pid));
    report.life().bootId().ifPresent(id -> json.put("boot_id", id));
    report.life().exitCode().ifPresent(code -> json.put("exit_code", code));
    report.lastKill().ifPresent(kill -> describe(json.putObject("last_kill"), kill));
    return json.toString();
  }

  private static String headline(Report report) {
    Row row = report.decisive();
    return row.part() == Part.GATEWAY_LOOP
        ? row.summary()
        : row.part().title() + ": " + row.summary();
  }

  private static String line(Evidence evidence) {
    String age = evidence.age().map(it -> ", " + Durations.format(it) + " ago").orElse("");
    return "%s%s: %s".formatted(evidence.source(), age, evidence.text());
  }

  private static void add(ArrayNode all, String part, Evidence evidence) {
    ObjectNode json =
        all.addObject()
            .put("part", part)
            .put("source", evidence.source())
            .put("text", evidence.text());
    evidence.age().ifPresent(age -> json.put("age_s", age.toSeconds()));
  }

  private static void describe(ObjectNode json, HealthEvent kill) {
    kill.watchdog().ifPresent(by -> json.put("watchdog", word(by)));
    json.put("at", kill.at().toString()).put("stacks", kill.details());
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
