package wakeline.desktop.preferences;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** A rectangle on the desktop, in the units of windows. */
public record WindowBounds(int x, int y, int width, int height) {

  /** A box of this size in the middle of the screen, shrunk to leave a margin if need be. */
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
   * This box moved and shrunk to lie on the screen that shows most of it. If none shows any, it is
   * centred on the first.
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
