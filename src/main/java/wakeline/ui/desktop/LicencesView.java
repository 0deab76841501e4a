package wakeline.ui.desktop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;
import wakeline.ui.kit.Widgets;

/** The notices and licences of the libraries that Wakeline includes. */
final class LicencesView extends VBox {
  private static final String NOTICES = "/wakeline/THIRD-PARTY-NOTICES.txt";

  LicencesView() {
    var text = Widgets.styled(new TextArea(read()), "code");
    text.setAccessibleText("Licences");
    text.setEditable(false);
    text.setWrapText(true);
    text.setPrefRowCount(26);
    Widgets.letTabLeave(text);
    Widgets.styled(this, "wide").getChildren().add(text);
  }

  private static String read() {
    try (InputStream notices = LicencesView.class.getResourceAsStream(NOTICES)) {
      return new String(Objects.requireNonNull(notices).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
