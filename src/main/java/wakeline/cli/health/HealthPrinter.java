package wakeline.cli.health;

import static java.time.temporal.ChronoUnit.SECONDS;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.Evidence;
import wakeline.health.HealthEvent;
import wakeline.health.HealthReport;
import wakeline.loop.Durations;

/** Formats a health report as text or JSON. */
final class HealthPrinter {
  private static final String INDENT = " ".repeat(4);

  private HealthPrinter() {}

  /** The first line stands alone, for monitoring tools that show no more. */
  static String text(HealthReport report) {
    ComponentStatus decisive = report.decisive();
    List<String> lines = new ArrayList<>();
    lines.add(report.level().word() + ": " + headline(report));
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
    for (ComponentStatus row : report.statuses()) {
      String word = row.absent() ? "no evidence" : row.level().word();
      lines.add("");
      lines.add("%s: %s. %s".formatted(row.component().title(), word, row.summary()));
      row.evidence().forEach(evidence -> lines.add(INDENT + line(evidence)));
      if (!row.advice().isEmpty() && !row.advice().equals(decisive.advice())) {
        lines.add(INDENT + "Next: " + row.advice());
      }
    }
    return lines.stream()
        .map(line -> line.replaceAll("\\p{Cc}", " "))
        .collect(Collectors.joining(System.lineSeparator()));
  }

  static String json(HealthReport report) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("verdict", report.level().word());
    ArrayNode evidence = json.putArray("evidence");
    json.put("summary", headline(report)).put("advice", report.decisive().advice());
    json.put("server_time", report.serverTime().toString());
    ArrayNode rows = json.putArray("rows");
    for (ComponentStatus row : report.statuses()) {
      String part = word(row.component());
      rows.addObject()
          .put("part", part)
          .put("verdict", row.level().word())
          .put("summary", row.summary())
          .put("advice", row.advice())
          .put("absent", row.absent());
      if (row.isBlind()) {
        add(evidence, part, new Evidence("wakeline", row.summary()));
      }
      row.evidence().forEach(each -> add(evidence, part, each));
    }
    report.conflicts().forEach(json.putArray("conflicts")::add);
    report.process().pid().ifPresent(pid -> json.put("pid", pid));
    report.process().bootId().ifPresent(id -> json.put("boot_id", id));
    report.process().exitCode().ifPresent(code -> json.put("exit_code", code));
    report.lastKill().ifPresent(kill -> describe(json.putObject("last_kill"), kill));
    return json.toString();
  }

  private static String headline(HealthReport report) {
    ComponentStatus row = report.decisive();
    return row.component() == Component.GATEWAY_LOOP
        ? row.summary()
        : row.component().title() + ": " + row.summary();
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
