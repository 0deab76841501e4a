package wakeline.connection;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.chat.model.TurnEnding;
import wakeline.demo.DemoGateway;

class DemoChatIT extends AbstractChatTest {
  private static DemoGateway demo;

  @BeforeAll
  static void startDemo(@TempDir Path home) throws IOException {
    demo = DemoGateway.start(home);
  }

  @AfterAll
  static void stopDemo() {
    demo.close();
  }

  @Override
  URI url() {
    return demo.url();
  }

  @Override
  String token() {
    return demo.token();
  }

  @Test
  void aTurnThatTheGatewayRerunsAfterACrashFinishesOnce() {
    send("count to 30");
    until(view -> view.running() != null && !view.running().entries().isEmpty());

    demo.crash();

    idleAfter(1);
    assertThat(finished.getFirst().ending()).isEqualTo(TurnEnding.ANSWERED);
    assertThat(finished.getFirst().reply()).startsWith("1 2 3").endsWith("29 30").hasSize(80);
  }
}
