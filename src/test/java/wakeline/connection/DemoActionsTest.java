package wakeline.connection;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.chat.Model;
import wakeline.demo.DemoGateway;

class DemoActionsTest extends AbstractChatActionsTest {
  @TempDir private static Path home;
  private static DemoGateway demo;

  @BeforeAll
  static void startDemo() throws IOException {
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

  @Override
  Path home() {
    return home;
  }

  @Override
  Path uploadRoot() {
    return home;
  }

  @Test
  void aCostlyModelNeedsAYes() {
    var costly = new Model("scripted-costly", "demo", "Demo");

    Model.Change first = ok(done -> actions.use(chat, costly, "", done));
    assertThat(actions.composing().get().model()).isEqualTo("scripted-demo");
    String consent = ((Model.NeedsConsent) first).consent();
    Model.Change second = ok(done -> actions.use(chat, costly, consent, done));

    assertThat(second).isEqualTo(new Model.Changed("scripted-costly", ""));
  }
}
