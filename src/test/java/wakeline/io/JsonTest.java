package wakeline.io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
  private record Inner(String name) {}

  private record Sample(
      String sessionId,
      int count,
      long size,
      double ratio,
      boolean done,
      Long pid,
      Inner inner,
      List<Inner> items,
      List<String> words,
      Map<String, Inner> byName,
      String last) {}

  private static final List<String> FIELDS =
      List.of(
          "session_id",
          "count",
          "size",
          "ratio",
          "done",
          "pid",
          "inner",
          "items",
          "words",
          "by_name");

  private static Sample read(String json) {
    return Json.read(Json.parse(json), Sample.class);
  }

  private static Sample empty(String last) {
    return new Sample("", 0, 0, 0, false, null, null, List.of(), List.of(), Map.of(), last);
  }

  @Test
  void readsSnakeCaseFieldsAndIgnoresUnknownOnes() {
    Sample sample =
        read(
            """
        {"session_id":"s","count":2,"pid":7,"new":[1],"inner":{"name":"n"},"items":[{},null,5]}""");
    assertThat(sample.sessionId()).isEqualTo("s");
    assertThat(sample.count()).isEqualTo(2);
    assertThat(sample.pid()).isEqualTo(7);
    assertThat(sample.inner()).isEqualTo(new Inner("n"));
    assertThat(sample.items()).containsExactly(new Inner(""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "[]", "null", "7", "", "{", "{} trailing"})
  void whatIsNotAnObjectReadsAsEmpty(String json) {
    assertThat(read(json)).isEqualTo(empty(""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "null",
        "\"\"",
        "\"word\"",
        "true",
        "-1",
        "1.5",
        "1e99",
        "99999999999999999999",
        "NaN",
        "[]",
        "[[1],{\"a\":2}]",
        "{}",
        "{\"a\":[1]}"
      })
  void noValueOfOneFieldSpoilsTheOthers(String value) {
    for (String field : FIELDS) {
      Sample sample = read("{\"" + field + "\":" + value + ",\"last\":\"kept\"}");
      assertThat(sample.last()).as(field).isEqualTo("kept");
      assertThat(sample).as(field).hasNoNullFieldsOrPropertiesExcept("pid", "inner");
    }
  }

  @Test
  void aWrongTypeReadsAsAbsent() {
    assertThat(
            read(
                """
        {"session_id":{},"count":"many","pid":[1],"inner":"x","items":3,"last":"kept"}"""))
        .isEqualTo(empty("kept"));
  }

  @Test
  void deepNestingIsRefused() {
    int depth = Json.MAX_DEPTH + 1;
    assertThat(Json.parse("[".repeat(depth) + "]".repeat(depth)).isMissingNode()).isTrue();
  }

  @Test
  void aFileReadsTheSameWithAByteOrderMarkAndInUtf16() {
    String json = "{\"name\":\"é\"}";
    assertThat(Json.parse(("\uFEFF" + json).getBytes(UTF_8))).isEqualTo(Json.parse(json));
    assertThat(Json.parse(json.getBytes(UTF_16))).isEqualTo(Json.parse(json));
  }
}
