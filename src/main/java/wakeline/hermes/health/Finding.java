package wakeline.hermes.health;

import java.util.List;
import wakeline.health.Verdict;

/** A verdict on the gateway, in words, before its evidence is added. */
record Finding(Verdict verdict, String summary, String advice, List<String> conflicts) {

  Finding(Verdict verdict, String summary, String advice) {
    this(verdict, summary, advice, List.of());
  }

  Finding against(String conflict) {
    return new Finding(verdict, summary, advice, List.of(conflict));
  }
}
