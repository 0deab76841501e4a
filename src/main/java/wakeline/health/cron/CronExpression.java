package wakeline.health.cron;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinition;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a five-field expression as croniter, Hermes's library, reads it. */
final class CronExpression {
  private static final CronDefinition UNIX =
      CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX);
  private static final int DAY = 2;
  private static final int WEEKDAY = 4;

  /**
   * These match, for each field, a step that begins at the field's end. Like {@code 5-5}, that is a
   * range of one value, which croniter takes for the whole field. Croniter also ends the week on 6,
   * and cron-utils ends it on 7.
   */
  private static final List<Pattern> ODD_RANGES =
      Stream.of("59/", "23/", "31/", "(12|dec)/", "\\w+/|(0|sun)-(7|sun)|7-")
          .map(odd -> Pattern.compile("(?i)(^|,)(0*(\\w+)-0*\\3\\b|" + odd + ")"))
          .toList();

  private final List<ExecutionTime> alternatives;

  private CronExpression(List<ExecutionTime> alternatives) {
    this.alternatives = alternatives;
  }

  /** Returns nothing for an expression that the two libraries might read differently. */
  static Optional<CronExpression> parse(String text) {
    List<String> fields = Pattern.compile("\\s+").splitAsStream(text.strip()).toList();
    if (fields.size() != ODD_RANGES.size()
        || IntStream.range(0, fields.size())
            .anyMatch(i -> ODD_RANGES.get(i).matcher(fields.get(i)).find())) {
      return Optional.empty();
    }
    // If both are named, a day matches when either does. With a star, the libraries disagree.
    boolean either = !fields.get(DAY).equals("*") && !fields.get(WEEKDAY).equals("*");
    if (either && (fields.get(DAY) + fields.get(WEEKDAY)).contains("*")) {
      return Optional.empty();
    }
    Stream<List<String>> parts =
        either ? Stream.of(without(fields, DAY), without(fields, WEEKDAY)) : Stream.of(fields);
    var parser = new CronParser(UNIX);
    try {
      return Optional.of(
          new CronExpression(
              parts
                  .map(part -> ExecutionTime.forCron(parser.parse(String.join(" ", part))))
                  .toList()));
    } catch (IllegalArgumentException unreadable) {
      return Optional.empty();
    }
  }

  /** Returns the first wall-clock time after the given one. */
  Optional<LocalDateTime> after(LocalDateTime time) {
    return alternatives.stream()
        .flatMap(each -> each.nextExecution(time.withNano(0).atZone(ZoneOffset.UTC)).stream())
        .map(ZonedDateTime::toLocalDateTime)
        .min(Comparator.naturalOrder());
  }

  private static List<String> without(List<String> fields, int index) {
    String[] copy = fields.toArray(String[]::new);
    copy[index] = "*";
    return Arrays.asList(copy);
  }
}
