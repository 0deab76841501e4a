package wakeline.health.restart;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TimeLimitTest {
  @Test
  void workThatHangsIsGivenUp() {
    var never = new CompletableFuture<String>();
    assertThat(TimeLimit.<String>callOrElse(never::get, reason -> reason, Duration.ofMillis(1)))
        .contains("did not answer within");
  }

  @Test
  void aFaultsOwnWordsAreNotPassedOn() {
    assertThat(
            TimeLimit.<String>callOrElse(() -> "" + Integer.parseInt("secret"), reason -> reason))
        .contains("Please report this")
        .doesNotContain("secret");
  }
}
