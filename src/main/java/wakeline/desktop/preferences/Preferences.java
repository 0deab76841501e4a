package wakeline.desktop.preferences;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Holds the user's preferences, which apply whichever gateway is open.
 *
 * @param zoom the size of text in percent, one of {@link #ZOOMS}
 * @param window where the window was when it was last not maximised
 * @param frame the frame that it had then
 */
public record Preferences(
    ThemeChoice theme,
    int zoom,
    Set<Option> options,
    Optional<WindowBounds> window,
    Optional<WindowFrame> frame) {
  static final List<Integer> ZOOMS = List.of(80, 90, 100, 110, 125, 150, 175, 200);

  public static final Preferences DEFAULT =
      new Preferences(
          ThemeChoice.SYSTEM,
          100,
          EnumSet.complementOf(
              EnumSet.of(Option.CLOSE_TO_TRAY, Option.MAXIMISED, Option.SAVE_DATA)),
          Optional.empty(),
          Optional.empty());

  /** The names of these constants are stored. */
  public enum ThemeChoice {
    SYSTEM,
    LIGHT,
    DARK
  }

  /** Each option is on or off. The names of these constants are stored. */
  public enum Option {
    NOTIFY_REPLIES,
    NOTIFY_REQUESTS,
    NOTIFY_HEALTH,
    NOTIFY_WITH_TEXT,
    TRAY,
    CLOSE_TO_TRAY,
    MAXIMISED,
    SAVE_DATA
  }

  public Preferences {
    options = Set.copyOf(options);
  }

  public boolean has(Option option) {
    return options.contains(option);
  }

  public Preferences with(Option option, boolean on) {
    var next = new HashSet<>(options);
    if (on) {
      next.add(option);
    } else {
      next.remove(option);
    }
    return new Preferences(theme, zoom, next, window, frame);
  }

  public Preferences with(ThemeChoice next) {
    return new Preferences(next, zoom, options, window, frame);
  }

  public Preferences with(WindowBounds next) {
    return new Preferences(theme, zoom, options, Optional.of(next), frame);
  }

  public Preferences with(WindowFrame next) {
    return new Preferences(theme, zoom, options, window, Optional.of(next));
  }

  public Preferences withZoom(int percent) {
    return new Preferences(theme, percent, options, window, frame);
  }

  /** Moves the zoom by this many steps, and stops at either end of {@link #ZOOMS}. */
  public Preferences zoomed(int steps) {
    return withZoom(ZOOMS.get(Math.clamp(ZOOMS.indexOf(zoom) + (long) steps, 0, ZOOMS.size() - 1)));
  }
}
