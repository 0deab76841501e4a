package wakeline.kurahi;

import java.util.List;
import wakeline.health.Life;
import wakeline.health.Verdict;

/** The verdict on the gateway's process, with its sentence and what to do next. */
record Finding(Verdict verdict, String summary, String advice, Life life, List<String> conflicts) {

  Finding(Verdict verdict, String summary, String advice, Life life) {
    this(verdict, summary, advice, life, List.of());
  }
}
