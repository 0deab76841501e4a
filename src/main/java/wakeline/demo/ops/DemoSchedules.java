package wakeline.demo.ops;

import static wakeline.demo.wire.DemoJson.object;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.demo.wire.RefusalException;

/** Reads the three forms of a schedule that every Hermes reads alike. */
final class DemoSchedules {
  private static final Pattern INTERVAL = Pattern.compile("every (\\d{1,8})m");

  private DemoSchedules() {}

  static ObjectNode parse(String text) {
    Matcher interval = INTERVAL.matcher(text);
    try {
      if (interval.matches()) {
        return object(
            "kind", "interval", "minutes", Integer.parseInt(interval.group(1)), "display", text);
      }
      if (text.contains(" ")) {
        cron(text);
        return object("kind", "cron", "expr", text, "display", text);
      }
      String at = DemoCronScheduler.ISO.format(OffsetDateTime.parse(text));
      return object("kind", "once", "run_at", at, "display", "once at " + at);
    } catch (IllegalArgumentException | DateTimeParseException e) {
      throw new RefusalException(400, "Invalid schedule '" + text + "'");
    }
  }

  static Optional<Instant> next(JsonNode schedule, Instant after) {
    return switch (schedule.path("kind").asText()) {
      case "interval" ->
          Optional.of(after.plus(Duration.ofMinutes(schedule.path("minutes").asInt())));
      case "cron" ->
          cron(schedule.path("expr").asText())
              .nextExecution(after.atZone(ZoneOffset.UTC).withNano(0))
              .map(Instant::from);
      default ->
          Optional.of(OffsetDateTime.parse(schedule.path("run_at").asText()).toInstant())
              .filter(after::isBefore);
    };
  }

  private static ExecutionTime cron(String expression) {
    return ExecutionTime.forCron(
        new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX))
            .parse(expression));
  }
}
