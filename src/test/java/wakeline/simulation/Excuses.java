package wakeline.simulation;

import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Counts the excuses of one schedule. An excuse counts once for each thing that it excuses. */
final class Excuses {
  private final Map<Excuse, Set<Object>> subjects = new EnumMap<>(Excuse.class);

  void record(Excuse excuse, Object subject) {
    subjects.computeIfAbsent(excuse, _ -> new HashSet<>()).add(subject);
  }

  /** Records the excuse if it applies, and returns whether it does. It ends a check's condition. */
  boolean excuse(boolean applies, Excuse excuse, Object subject) {
    if (applies) {
      record(excuse, subject);
    }
    return applies;
  }

  Map<Excuse, Long> counts() {
    Map<Excuse, Long> counts = new EnumMap<>(Excuse.class);
    for (Excuse excuse : Excuse.values()) {
      counts.put(excuse, (long) subjects.getOrDefault(excuse, Set.of()).size());
    }
    return counts;
  }
}
