package wakeline.health.guard;

import java.util.List;
import java.util.stream.Stream;

/** The result of one check of one target. It has problems unless it passed. */
public record CheckResult(Kind kind, List<String> problems) {
  static final CheckResult OK = new CheckResult(Kind.OK, List.of());

  /** Every kind but {@code OK} is a failed check. Only {@code DOWN} can lead to a restart. */
  public enum Kind {
    OK,
    /** It was seen to be dead or frozen. */
    DOWN,
    /** The evidence cannot be read. */
    BLIND,
    /** It was stopped on purpose, or nothing shows otherwise. */
    STOPPED,
    /** It would fail again on the same configuration. */
    MISCONFIGURED,
    /** It is starting, or its supervisor is already at work on it. */
    IN_HAND
  }

  public CheckResult {
    problems = List.copyOf(problems);
  }

  CheckResult(Kind kind, String problem) {
    this(kind, List.of(problem));
  }

  static CheckResult blind(String problem) {
    return new CheckResult(Kind.BLIND, problem);
  }

  /** Returns a result of another kind that has these problems as well. */
  CheckResult with(Kind other, List<String> more) {
    return new CheckResult(
        other, Stream.concat(problems.stream(), more.stream()).distinct().toList());
  }
}
