package wakeline.kurahi.health;

import java.util.List;
import wakeline.health.HealthLevel;
import wakeline.health.ProcessInfo;

/** The verdict on the gateway's process, with its sentence and what to do next. */
record KurahiAssessment(
    HealthLevel level, String summary, String advice, ProcessInfo process, List<String> conflicts) {

  KurahiAssessment(HealthLevel level, String summary, String advice, ProcessInfo process) {
    this(level, summary, advice, process, List.of());
  }
}
