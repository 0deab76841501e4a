package wakeline.health;

import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One look at a gateway.
 *
 * @param serverTime the server's clock at the look, or ours if the server did not tell it
 * @param rows one for each part, in their order. Several for one part are joined, and a part that
 *     is left out is absent.
 * @param conflicts a sentence for each pair of witnesses that disagree
 * @param traces the boots, stops, crashes and kills that the evidence shows, however old
 */
public record Report(
    Instant serverTime,
    List<Row> rows,
    List<String> conflicts,
    Life life,
    List<HealthEvent> traces) {

  public Report {
    rows = oneForEachPart(rows);
    conflicts = List.copyOf(conflicts);
    traces = List.copyOf(traces);
  }

  /** Nothing at all could be read. */
  public static Report blind(Instant now, String cause, String advice) {
    List<Row> rows = Arrays.stream(Part.values()).map(it -> Row.blind(it, cause, advice)).toList();
    return new Report(now, rows, List.of(), Life.UNKNOWN, List.of());
  }

  public Row row(Part part) {
    return rows.stream().filter(row -> row.part() == part).findFirst().orElseThrow();
  }

  /**
   * The row that decides the verdict: the gateway's own, unless that is fine and another is not.
   */
  public Row decisive() {
    Row gateway = row(Part.GATEWAY_LOOP);
    return gateway.verdict() != Verdict.RUNNING
        ? gateway
        : rows.stream()
            .filter(row -> !row.absent() && row.verdict() != Verdict.RUNNING)
            .max(Comparator.comparing(Row::isBlind).thenComparing(Row::verdict))
            .orElse(gateway);
  }

  /** Overall. A running gateway is degraded by a failing part, and unknown by an unreadable one. */
  public Verdict verdict() {
    Row row = decisive();
    boolean stands =
        row.part() == Part.GATEWAY_LOOP || row.isBlind() || row.verdict() == Verdict.STARTING;
    return stands ? row.verdict() : Verdict.DEGRADED;
  }

  /** The newest kill by a watchdog, even if the gateway has been relaunched since. */
  public Optional<HealthEvent> lastKill() {
    return traces.stream()
        .filter(trace -> trace.kind() == HealthEvent.Kind.WATCHDOG_KILL)
        .max(Comparator.comparing(HealthEvent::at));
  }

  /** With the findings of other witnesses joined to its rows. */
  public Report and(List<Row> findings) {
    return withRows(Stream.concat(rows.stream(), findings.stream()).toList());
  }

  /** With one row replaced. */
  public Report with(Row row) {
    return withRows(rows.stream().map(old -> old.part() == row.part() ? row : old).toList());
  }

  public Report with(Life other) {
    return new Report(serverTime, rows, conflicts, other, traces);
  }

  private Report withRows(List<Row> others) {
    return new Report(serverTime, others, conflicts, life, traces);
  }

  private static List<Row> oneForEachPart(List<Row> rows) {
    return Arrays.stream(Part.values())
        .map(
            part ->
                rows.stream()
                    .filter(row -> row.part() == part)
                    .reduce(Row::and)
                    .orElseGet(() -> Row.absent(part, "This gateway does not report it.")))
        .toList();
  }
}
