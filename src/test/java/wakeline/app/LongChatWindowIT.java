package wakeline.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import wakeline.rig.FaultRelay;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;

/** A long chat that was never opened, in the whole window against a real Hermes. */
@ExtendWith(RealHermesExtension.class)
class LongChatWindowIT {
  @Test
  void olderPagesLoadOnScrollAndAWaitingMessageSaysWhatItWaitsFor(
      RealHermes hermes, @TempDir Path home) throws Exception {
    hermes.seedChat(400);
    try (var relay = FaultRelay.start(hermes.url());
        var app = new AppRobot(home)) {
      app.connect(relay.url(), hermes.token()).see("Connected");
      app.selectRow(1).see("Message 400: ");

      AppRobot.eventually(() -> assertThat(app.scrollToTop().transcript()).contains("Message 1: "));

      relay.refuse(true);
      relay.reset();
      app.say("later").see("Waiting to send", "The gateway is not connected", "later");
    }
  }
}
