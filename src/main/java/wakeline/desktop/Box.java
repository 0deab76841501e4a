package wakeline.desktop;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** A rectangle on the desktop, in the units of windows. */
public record Box(int x, int y, int width, int height) {

  /** A box of this size in the middle of the screen, shrunk to leave a margin if need be. */
  public static Box centred(int width, int height, Box screen) {
    int fitWidth = Math.min(width, screen.width * 9 / 10);
    int fitHeight = Math.min(height, screen.height * 9 / 10);
    return new Box(
        screen.x + (screen.width - fitWidth) / 2,
        screen.y + (screen.height - fitHeight) / 2,
        fitWidth,
        fitHeight);
  }

  /**
   * This box moved and shrunk to lie on the screen that shows most of it. If none shows any, it is
   * centred on the first.
   */
  public Box fittedTo(List<Box> screens) {
    Box screen = Collections.max(screens, Comparator.comparingLong(this::overlap));
    if (overlap(screen) == 0) {
      return centred(width, height, screens.getFirst());
    }
    int fitWidth = Math.min(width, screen.width);
    int fitHeight = Math.min(height, screen.height);
    return new Box(
        Math.clamp(x, screen.x, screen.x + screen.width - fitWidth),
        Math.clamp(y, screen.y, screen.y + screen.height - fitHeight),
        fitWidth,
        fitHeight);
  }

  public Box atLeast(int leastWidth, int leastHeight) {
    return new Box(x, y, Math.max(width, leastWidth), Math.max(height, leastHeight));
  }

  private long overlap(Box other) {
    return shared(x, width, other.x, other.width) * shared(y, height, other.y, other.height);
  }

  private static long shared(long start, long length, long otherStart, long otherLength) {
    return Math.max(
        0, Math.min(start + length, otherStart + otherLength) - Math.max(start, otherStart));
  }
}
