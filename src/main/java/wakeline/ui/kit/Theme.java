package wakeline.ui.kit;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.util.Objects;
import javafx.application.ColorScheme;
import javafx.scene.Scene;

/** The app's look. Stylesheets use AtlantaFX's role colours only, so dark is a single swap. */
public final class Theme {
  private Theme() {}

  /** Styles the scene, and follows its colour scheme, which is the system's unless it is set. */
  public static void install(Scene scene) {
    scene.getStylesheets().add(resource(Theme.class, "kit.css"));
    scene
        .getPreferences()
        .colorSchemeProperty()
        .subscribe(
            scheme ->
                scene.setUserAgentStylesheet(
                    (scheme == ColorScheme.DARK ? new PrimerDark() : new PrimerLight())
                        .getUserAgentStylesheet()));
  }

  static String resource(Class<?> beside, String name) {
    return Objects.requireNonNull(beside.getResource(name), name).toExternalForm();
  }
}
