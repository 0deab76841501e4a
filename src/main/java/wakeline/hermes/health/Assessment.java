package wakeline.hermes.health;

import java.util.List;
import wakeline.health.HealthLevel;

/** A verdict on the gateway, in words, before its evidence is added. */
record Assessment(HealthLevel level, String summary, String advice, List<String> conflicts) {

  Assessment(HealthLevel level, String summary, String advice) {
    this(level, summary, advice, List.of());
  }

  Assessment withConflict(String conflict) {
    return new Assessment(level, summary, advice, List.of(conflict));
  }
}
