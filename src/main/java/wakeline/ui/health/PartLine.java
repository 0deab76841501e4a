package wakeline.ui.health;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.kordamp.ikonli.feather.Feather;
import wakeline.health.Evidence;
import wakeline.health.Health;
import wakeline.health.Part;
import wakeline.health.Row;
import wakeline.health.Verdict;

/**
 * One of the six rows, in words.
 *
 * @param age of its most telling evidence, or empty
 * @param troubled whether its evidence is worth showing unasked
 */
record PartLine(
    Part part,
    Badge badge,
    String summary,
    String age,
    String advice,
    List<Clue> clues,
    boolean troubled) {

  /** One piece of evidence. */
  record Clue(String source, String text, String age) {}

  /** Blind rows on top, and the others always in one order. */
  static List<PartLine> of(Sight sight) {
    return sight.look().map(look -> of(look, sight)).orElse(List.of());
  }

  private static List<PartLine> of(Health.Look look, Sight sight) {
    Duration sinceLook = Duration.between(look.at(), sight.now());
    return look.report().rows().stream()
        .sorted(Comparator.comparing(row -> !row.isBlind()))
        .map(row -> of(row, sight.badge(row.verdict()), sinceLook))
        .toList();
  }

  private static PartLine of(Row row, Badge badge, Duration sinceLook) {
    return new PartLine(
        row.part(),
        row.absent() ? Badge.plain("Not reported", Feather.MINUS_CIRCLE) : badge,
        row.summary(),
        age(row.age(), sinceLook),
        row.advice(),
        row.evidence().stream().map(evidence -> clue(evidence, sinceLook)).toList(),
        !row.absent() && row.verdict().isWorseThan(Verdict.STARTING));
  }

  private static Clue clue(Evidence evidence, Duration sinceLook) {
    return new Clue(evidence.source(), evidence.text(), age(evidence.age(), sinceLook));
  }

  private static String age(Optional<Duration> atLook, Duration sinceLook) {
    return atLook.map(age -> Times.length(age.plus(sinceLook)) + " ago").orElse("");
  }
}
