package wakeline.desktop.preferences;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Describes a rectangle on the desktop, in the units that JavaFX uses for windows. */
public record WindowBounds(int x, int y, int width, int height) {

  /** Centres a window of this size on the screen, and shrinks it if it would leave no margin. */
  public static WindowBounds centred(int width, int height, WindowBounds screen) {
    int fitWidth = Math.min(width, screen.width * 9 / 10);
    int fitHeight = Math.min(height, screen.height * 9 / 10);
    return new WindowBounds(
        screen.x + (screen.width - fitWidth) / 2,
        screen.y + (screen.height - fitHeight) / 2,
        fitWidth,
        fitHeight);
  }

  /**
   * Moves and shrinks these bounds onto the screen that shows most of them. If no screen shows any
   * part, they are centred on the first.
   */
  public WindowBounds fittedTo(List<WindowBounds> screens) {
    WindowBounds screen = Collections.max(screens, Comparator.comparingLong(this::overlap));
    if (overlap(screen) == 0) {
      return centred(width, height, screens.getFirst());
    }
    int fitWidth = Math.min(width, screen.width);
    int fitHeight = Math.min(height, screen.height);
    return new WindowBounds(
        Math.clamp(x, screen.x, screen.x + screen.width - fitWidth),
        Math.clamp(y, screen.y, screen.y + screen.height - fitHeight),
        fitWidth,
        fitHeight);
  }

  public WindowBounds atLeast(int minWidth, int minHeight) {
    return new WindowBounds(x, y, Math.max(width, minWidth), Math.max(height, minHeight));
  }

  private long overlap(WindowBounds other) {
    return shared(x, width, other.x, other.width) * shared(y, height, other.y, other.height);
  }

  private static long shared(long start, long length, long otherStart, long otherLength) {
    return Math.max(
        0, Math.min(start + length, otherStart + otherLength) - Math.max(start, otherStart));
  }
}
