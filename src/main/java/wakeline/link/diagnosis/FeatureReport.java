package wakeline.link.diagnosis;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * Lists which features work on one gateway. It is made to be pasted in public, so it holds only
 * Wakeline's own words, numeric codes and a version. It has no address or other gateway text.
 *
 * @param gateway the product, its version and its dialect
 */
public record FeatureReport(String gateway, List<Row> rows) {

  public enum Result {
    WORKS("works"),
    /** The gateway lacks it, and Wakeline does without. */
    ABSENT("absent"),
    /** It needs a chat, a job or a file that is not there to read. */
    UNTRIED("untried"),
    FAILED("FAILED");

    private final String word;

    Result(String word) {
      this.word = word;
    }
  }

  /**
   * Reports on one feature.
   *
   * @param detail why it does not work; empty if it does
   */
  public record Row(String feature, String call, Result result, String detail) {}

  public boolean hasFailure() {
    return rows.stream().anyMatch(row -> row.result() == Result.FAILED);
  }

  /** Returns a Markdown code block, headed by the name and version of this client. */
  public String text(String client) {
    return rows.stream()
        .map(
            row ->
                "%-8s %-24s %s%s"
                    .formatted(
                        row.result().word,
                        row.feature(),
                        row.call(),
                        row.detail().isEmpty() ? "" : ": " + row.detail()))
        .collect(joining("\n", "```\n" + client + "\n" + gateway + "\n\n", "\n```"));
  }
}
