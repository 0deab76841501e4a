package wakeline.connection;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.chat.model.LanguageModel;
import wakeline.demo.DemoGateway;

class DemoActionsIT extends AbstractChatActionsTest {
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
    var costly = new LanguageModel("scripted-costly", "demo", "Demo");

    LanguageModel.Change first = ok(done -> actions.useModel(chat, costly, "", done));
    assertThat(actions.composerState().get().settings().model()).isEqualTo("scripted-demo");
    String consent = ((LanguageModel.NeedsConsent) first).consent();
    LanguageModel.Change second = ok(done -> actions.useModel(chat, costly, consent, done));

    assertThat(second).isEqualTo(new LanguageModel.Changed("scripted-costly", ""));
  }
}
