package wakeline.benchmark.thinlink;

import java.util.ArrayList;
import java.util.List;

/** The values of a case's trials. */
record Samples<T extends Comparable<? super T>>(List<T> values) {
  interface Trial<T> {
    T run() throws Exception;
  }

  static <T extends Comparable<? super T>> Samples<T> of(int trials, Trial<T> trial)
      throws Exception {
    List<T> values = new ArrayList<>();
    for (int i = 0; i < trials; i++) {
      values.add(trial.run());
    }
    return new Samples<>(values);
  }

  T median() {
    return percentile(50);
  }

  /** Uses the nearest rank, so the result is always a value that was measured. */
  T percentile(int percent) {
    return values.stream().sorted().toList().get(Math.ceilDiv(values.size() * percent, 100) - 1);
  }
}
