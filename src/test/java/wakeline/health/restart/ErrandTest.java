package wakeline.health.restart;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ErrandTest {
  @Test
  void workThatHangsIsGivenUp() {
    var never = new CompletableFuture<String>();
    assertThat(Errand.<String>run(never::get, why -> why, Duration.ofMillis(1)))
        .startsWith("Nothing came back within");
  }

  @Test
  void aFaultsOwnWordsAreNotPassedOn() {
    assertThat(Errand.<String>run(() -> "" + Integer.parseInt("secret"), why -> why))
        .contains("Please report this")
        .doesNotContain("secret");
  }
}
