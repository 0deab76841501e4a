package wakeline.desktop.tray;

import java.nio.IntBuffer;
import java.util.List;

/** An icon in one kind of tray. It tells its maker whenever it starts or stops showing. */
public interface StatusIcon extends AutoCloseable {

  /**
   * What the icon shows.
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

  /** An entry of the menu. A click on the icon runs the first. */
  record Action(String label, Runnable run) {}

  void show(Content content);

  @Override
  void close();
}
