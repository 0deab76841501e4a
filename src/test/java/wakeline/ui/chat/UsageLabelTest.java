package wakeline.ui.chat;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;
import wakeline.chat.model.Usage;

class UsageLabelTest {
  @Test
  void theTotalOfAllTurnsNeverStandsInForTheContext() throws Exception {
    FxToolkit.registerPrimaryStage();

    assertThat(UsageLabel.summary(new Usage(14_000, 200_000, 127_000, 0))).isEqualTo("Context 7%");
    // After /compress, Hermes tells only the total until the next turn.
    assertThat(UsageLabel.summary(new Usage(0, 0, 127_000, 0))).isEqualTo("Context unknown");
  }
}
