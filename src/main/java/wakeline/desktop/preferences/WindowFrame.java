package wakeline.desktop.preferences;

import java.util.Optional;

/** What the system's title bar and borders add to the size of a window's content. */
public record WindowFrame(int width, int height) {
  /**
   * Returns nothing for sizes that no frame has, as when a window and its content report a resize
   * one after the other.
   */
  public static Optional<WindowFrame> of(long width, long height) {
    return width >= 0 && width < 100 && height >= 0 && height < 200
        ? Optional.of(new WindowFrame((int) width, (int) height))
        : Optional.empty();
  }
}
