package wakeline.ui.window;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.collections.ListChangeListener;
import javafx.scene.Scene;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.util.Subscription;
import wakeline.desktop.preferences.Preferences;
import wakeline.desktop.preferences.Preferences.ThemeChoice;
import wakeline.ui.kit.Theme;

/** Keeps every window of the app, dialogs included, in the chosen colours and text size. */
public final class Appearance implements AutoCloseable {
  private final ObservableValue<Preferences> preferences;
  private final Subscription subscription;
  private final ListChangeListener<Window> windowListener =
      change -> {
        while (change.next()) {
          scenes(change.getAddedSubList()).forEach(this::applyTo);
        }
      };

  Appearance(ObservableValue<Preferences> preferences) {
    this.preferences = preferences;
    subscription =
        Subscription.combine(
            preferences.map(Preferences::theme).subscribe((_, _) -> applyColorScheme()),
            preferences.map(Preferences::zoom).subscribe((_, _) -> scenes().forEach(this::applyTo)),
            Platform.getPreferences()
                .colorSchemeProperty()
                .subscribe((_, _) -> applyColorScheme()));
    applyColorScheme();
    Window.getWindows().addListener(windowListener);
  }

  /** Loads the theme, which is slow, before there is a window to need it. */
  public static void prepare(ThemeChoice choice) {
    Theme.use(scheme(choice));
  }

  void applyTo(Scene scene) {
    Theme.install(scene);
    Theme.zoom(scene, preferences.getValue().zoom());
    applyColorScheme(scene);
  }

  @Override
  public void close() {
    subscription.unsubscribe();
    Window.getWindows().removeListener(windowListener);
  }

  private void applyColorScheme() {
    prepare(preferences.getValue().theme());
    scenes().forEach(this::applyColorScheme);
  }

  /** The scene's colour scheme governs its title bar and the media queries of stylesheets. */
  private void applyColorScheme(Scene scene) {
    scene.getPreferences().setColorScheme(scheme(preferences.getValue().theme()));
  }

  private static ColorScheme scheme(ThemeChoice choice) {
    return switch (choice) {
      case SYSTEM -> Platform.getPreferences().getColorScheme();
      case LIGHT -> ColorScheme.LIGHT;
      case DARK -> ColorScheme.DARK;
    };
  }

  private static Stream<Scene> scenes() {
    return scenes(Window.getWindows());
  }

  /** A popup takes its owner's stylesheets by itself. */
  private static Stream<Scene> scenes(List<? extends Window> windows) {
    return List.copyOf(windows).stream()
        .filter(Stage.class::isInstance)
        .map(Window::getScene)
        .filter(Objects::nonNull);
  }
}
