package wakeline.demo.chat;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReplayBufferTest {
  private final ReplayBuffer buffer = new ReplayBuffer();

  @Test
  void keepsTheNewest512AndReportsAGap() {
    IntStream.range(0, 600).forEach(_ -> buffer.add(object()));

    assertThat(buffer.since(88).path("truncated").asBoolean()).isFalse();
    JsonNode gap = buffer.since(87);
    assertThat(gap.path("truncated").asBoolean()).isTrue();
    assertThat(gap.path("events")).hasSize(512);
    assertThat(gap.at("/events/0/seq").asInt()).isEqualTo(89);
    assertThat(gap.path("latest_seq").asInt()).isEqualTo(600);
  }

  @Test
  void keepsAtMost4MiB() {
    IntStream.range(0, 5).forEach(_ -> buffer.add(object("text", "x".repeat(1 << 20))));

    assertThat(buffer.since(0).findValuesAsText("seq")).containsExactly("3", "4", "5");
    assertThat(buffer.since(1).path("truncated").asBoolean()).isTrue();
  }
}
