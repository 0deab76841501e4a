package wakeline.health;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The verdict on one part.
 *
 * @param summary a sentence for the user
 * @param evidence the most telling first
 * @param advice what to do next, or empty
 * @param absent whether there is nothing to read in the first place, as with memory on an old
 *     gateway. Such a row is unknown, but is not blindness and raises nothing.
 */
public record Row(
    Part part,
    Verdict verdict,
    String summary,
    List<Evidence> evidence,
    String advice,
    boolean absent) {

  public Row {
    evidence = List.copyOf(evidence);
  }

  public Row(Part part, Verdict verdict, String summary, List<Evidence> evidence, String advice) {
    this(part, verdict, summary, evidence, advice, false);
  }

  /** Evidence that should be there cannot be read. */
  public static Row blind(Part part, String cause, String advice) {
    return new Row(part, Verdict.UNKNOWN, cause, List.of(), advice);
  }

  /** This gateway, or this way of reaching it, has no such evidence. */
  public static Row absent(Part part, String why) {
    return new Row(part, Verdict.UNKNOWN, why, List.of(), "", true);
  }

  public boolean isBlind() {
    return verdict == Verdict.UNKNOWN && !absent;
  }

  /** The age of the most telling evidence that has one. */
  public Optional<Duration> age() {
    return evidence.stream().flatMap(each -> each.age().stream()).findFirst();
  }

  /** Two findings on one part. The worse speaks, and the evidence of both is kept. */
  public Row and(Row other) {
    boolean yields = absent ? !other.absent : !other.absent && other.verdict.isWorseThan(verdict);
    Row first = yields ? other : this;
    Row second = yields ? this : other;
    return new Row(
        part,
        first.verdict,
        first.summary,
        Stream.concat(first.evidence.stream(), second.evidence.stream()).distinct().toList(),
        first.advice,
        first.absent);
  }
}
