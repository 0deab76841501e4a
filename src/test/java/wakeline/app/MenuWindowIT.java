package wakeline.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.demo.DemoGateway;

/**
 * Each command as the first in a new window. Much of a window is built only when it is first shown,
 * so a command must not count on an earlier one.
 */
class MenuWindowIT {
  @TempDir private Path folder;
  private DemoGateway gateway;
  private AppRobot app;

  @BeforeEach
  void chat() throws Exception {
    gateway = DemoGateway.start(folder.resolve("gateway"));
    app = new AppRobot(folder.resolve("app")).connect(gateway.url(), gateway.token());
    app.see("Connected").say("hello").see("You said: hello").awaitIdle();
  }

  @AfterEach
  void stop() {
    app.close();
    gateway.close();
  }

  @ParameterizedTest
  @CsvSource({
    "Choose Model…, Model for this chat",
    "Edit Last Message, You are editing an earlier message.",
    "Undo Last Turn…, Undo the last turn?",
    "Compress…, Compress this chat?",
    "Pin or Unpin, Pinned",
    "Delete…, Delete"
  })
  void aCommandShowsItsPanel(String item, String words) {
    app.seeNo(words).choose(item).see(words);
  }

  /** The headless toolkit has no file dialog, so its refusal shows that one was asked for. */
  @ParameterizedTest
  @ValueSource(strings = {"Attach Files…", "Export Chat…", "Save Diagnostics…"})
  void aCommandOpensItsFileDialog(String item) {
    Throwable refusal = AppRobot.onFx(() -> catchThrowable(app.menuItem(item)::fire));

    assertThat(refusal)
        .isInstanceOf(UnsupportedOperationException.class)
        .hasStackTraceContaining("showFileChooser");
  }
}
