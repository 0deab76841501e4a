package wakeline.ui.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static wakeline.ui.kit.Interactions.letTabLeave;
import static wakeline.ui.kit.Widgets.codeArea;
import static wakeline.ui.kit.Widgets.styled;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;

/** The notices and licences of the libraries that Wakeline includes. */
final class LicencesView extends VBox {
  private static final String NOTICES = "/wakeline/THIRD-PARTY-NOTICES.txt";

  /** The list of notices is wrapped at 100 columns, and the scroll bar needs a few more. */
  private static final int COLUMNS = 106;

  LicencesView() {
    TextArea text = codeArea("Licences");
    text.setText(read());
    text.setWrapText(true);
    text.setPrefRowCount(26);
    text.setPrefColumnCount(COLUMNS);
    letTabLeave(text);
    styled(this, "wide").getChildren().add(text);
  }

  private static String read() {
    try (InputStream notices = LicencesView.class.getResourceAsStream(NOTICES)) {
      return new String(Objects.requireNonNull(notices).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
