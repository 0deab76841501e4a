package wakeline.health.cron;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds the time zones that a server may be in. Hermes takes its zone from the environment, the
 * config or the system, whichever it saw at start, and does not report it. The offsets that it
 * writes are the only sure evidence.
 */
final class ZoneCandidates {
  private static final List<ZoneId> ALL =
      ZoneId.getAvailableZoneIds().stream().sorted().map(ZoneId::of).toList();

  private ZoneCandidates() {}

  /** Returns the zones that have this offset, one for each set of changes between the two times. */
  static List<ZoneId> matching(OffsetDateTime reading, Instant from, Instant to) {
    Map<List<?>, ZoneId> kinds = new LinkedHashMap<>();
    Stream.concat(Stream.of(reading.getOffset()), ALL.stream())
        .filter(zone -> matches(zone, reading))
        .forEach(zone -> kinds.putIfAbsent(behaviour(zone.getRules(), from, to), zone));
    return List.copyOf(kinds.values());
  }

  /** Returns whether a server can have written both without changing its zone. */
  static boolean oneZoneMatches(OffsetDateTime a, OffsetDateTime b) {
    return a.getOffset().equals(b.getOffset())
        || ALL.stream().anyMatch(zone -> matches(zone, a) && matches(zone, b));
  }

  private static boolean matches(ZoneId zone, OffsetDateTime reading) {
    return zone.getRules().getOffset(reading.toInstant()).equals(reading.getOffset());
  }

  private static List<?> behaviour(ZoneRules rules, Instant from, Instant to) {
    List<Object> behaviour = new ArrayList<>(List.of(rules.getOffset(from)));
    for (ZoneOffsetTransition change = rules.nextTransition(from);
        change != null && change.getInstant().isBefore(to);
        change = rules.nextTransition(change.getInstant())) {
      behaviour.add(change);
    }
    return behaviour;
  }
}
