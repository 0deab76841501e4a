package wakeline.desktop.tray;

import java.nio.IntBuffer;
import java.util.List;

/** Shows an icon in one kind of tray, and reports whenever it appears or disappears. */
public interface StatusIcon extends AutoCloseable {

  /**
   * Holds what the icon shows.
   *
   * @param pixels {@link #SIZE} rows of as many ARGB values
   * @param lines the same state in words, for the tooltip and the top of the menu
   */
  record Content(IntBuffer pixels, List<String> lines) {
    public static final int SIZE = 64;
    static final Content BLANK = new Content(IntBuffer.allocate(SIZE * SIZE), List.of());

    public Content {
      lines = lines.stream().map(Notification::oneLine).toList();
    }
  }

  /** Describes an entry of the menu. A click on the icon runs the first entry. */
  record Action(String label, Runnable run) {}

  void show(Content content);

  @Override
  void close();
}
