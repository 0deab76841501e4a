package wakeline.link.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.link.diagnosis.FeatureReport.Result;

class FeatureTest {
  private static final Feature LIST = Feature.required("Chat list", "session.list", "/rows/0/id");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"rows": [{"id": "a"}]}       | WORKS
          {"rows": []}                  | WORKS
          {"rows": [{"key": "secret"}]} | FAILED
          {"rows": {}}                  | FAILED
          {"secret": []}                | FAILED
          """)
  void anAnswerInAnotherShapeFailsAndIsNotQuoted(String answer, Result result) throws IOException {
    var report =
        new FeatureReport("Hermes", List.of(LIST.evaluate(new ObjectMapper().readTree(answer))));

    assertThat(report.rows().getFirst().result()).isEqualTo(result);
    assertThat(report.hasFailure()).isEqualTo(result == Result.FAILED);
    assertThat(report.text("Wakeline")).contains("session.list").doesNotContain("secret");
  }

  @Test
  void onlyARequiredFeatureFailsByBeingAbsent() {
    assertThat(LIST.notOffered("HTTP 404").result()).isEqualTo(Result.FAILED);
    assertThat(Feature.optional("Jobs", "/api/cron/jobs").notOffered("HTTP 404").result())
        .isEqualTo(Result.ABSENT);
  }
}
