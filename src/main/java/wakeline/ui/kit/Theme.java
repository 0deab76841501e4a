package wakeline.ui.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.util.Base64;
import java.util.Objects;
import javafx.application.Application;
import javafx.application.ColorScheme;
import javafx.application.ConditionalFeature;
import javafx.application.Platform;
import javafx.scene.Scene;
import wakeline.ui.fxinternals.TextWrappingFix;

/** Styles the app. Stylesheets use only AtlantaFX's role colours, so dark mode swaps one sheet. */
public final class Theme {
  private static final String ZOOM_SHEET = "data:text/css;base64,";
  private static final double FONT_SIZE = 14;

  private Theme() {}

  /** Colours every window. A call before the first control is created avoids loading Modena. */
  public static void use(ColorScheme scheme) {
    String sheet =
        (scheme == ColorScheme.DARK ? new PrimerDark() : new PrimerLight())
            .getUserAgentStylesheet();
    if (!sheet.equals(Application.getUserAgentStylesheet())) {
      Application.setUserAgentStylesheet(sheet);
    }
  }

  /** Gives the scene the house style, in the system's colours unless others are in use. */
  public static void install(Scene scene) {
    if (Application.getUserAgentStylesheet() == null) {
      use(scene.getPreferences().getColorScheme());
    }
    String kit = resource(Theme.class, "kit.css");
    if (!scene.getStylesheets().contains(kit)) {
      TextWrappingFix.install();
      scene.getStylesheets().add(kit);
      if (!Platform.isSupported(ConditionalFeature.TRANSPARENT_WINDOW)) {
        scene.getStylesheets().add(resource(Theme.class, "opaque.css"));
      }
    }
  }

  /** Sets the size that every {@code em} is measured from. It uses a stylesheet to reach popups. */
  public static void zoom(Scene scene, int percent) {
    scene.getStylesheets().removeIf(sheet -> sheet.startsWith(ZOOM_SHEET));
    if (percent != 100) {
      String css = ".root { -fx-font-size: " + FONT_SIZE * percent / 100 + "px; }";
      scene
          .getStylesheets()
          .add(ZOOM_SHEET + Base64.getEncoder().encodeToString(css.getBytes(UTF_8)));
    }
  }

  static String resource(Class<?> owner, String name) {
    return Objects.requireNonNull(owner.getResource(name), name).toExternalForm();
  }
}
