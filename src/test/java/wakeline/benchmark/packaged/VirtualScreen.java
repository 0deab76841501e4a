package wakeline.benchmark.packaged;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;

/** An Xvfb with a window manager, whose pixels can be read as they are drawn. */
final class VirtualScreen implements AutoCloseable {
  private static final int WIDTH = 1400;
  private static final int HEIGHT = 900;

  /** The middle of a centred window: Wakeline's transcript, or the bare window's label. */
  private static final int LEFT = 520, TOP = 200, COLUMNS = 500, ROWS = 360;

  private static final Duration SETTLED = Duration.ofSeconds(3);
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  /** Smoothed text has many shades, and a window with nothing in it yet has a few. */
  private static final int SHADES_OF_TEXT = 30;

  private final Process server;
  private final Process windowManager;
  private final String display;
  private final ByteBuffer pixels;

  VirtualScreen(Path folder) throws IOException {
    var xvfb = new ProcessBuilder("Xvfb", "-displayfd", "1", "-noreset", "-fbdir", "" + folder);
    // The pointer rests in the middle, and its shadow would pass for text.
    xvfb.command().addAll(List.of("-nocursor", "-screen", "0", WIDTH + "x" + HEIGHT + "x24"));
    server = xvfb.redirectError(Redirect.DISCARD).start();
    display = ":" + server.inputReader().readLine();
    var openbox = new ProcessBuilder("openbox").redirectOutput(Redirect.DISCARD);
    openbox.environment().clear();
    openbox.environment().putAll(Map.of("DISPLAY", display, "HOME", folder.toString()));
    windowManager = openbox.redirectError(Redirect.DISCARD).start();
    try (var file = FileChannel.open(folder.resolve("Xvfb_screen0"))) {
      // An XWD file ends in its pixels, four bytes each.
      int bytes = WIDTH * HEIGHT * 4;
      pixels = file.map(FileChannel.MapMode.READ_ONLY, file.size() - bytes, bytes);
    }
  }

  String display() {
    return display;
  }

  /** How long after {@code start} the middle first showed the text that it then kept. */
  Duration timeToFinalPicture(long start) throws InterruptedException {
    Map<Long, Long> firstSeen = new HashMap<>();
    long shown = picture();
    long shownSince = start;
    while (System.nanoTime() - start < TIMEOUT.toNanos()) {
      Thread.sleep(5);
      long picture = picture();
      long now = System.nanoTime();
      firstSeen.putIfAbsent(picture, now);
      if (picture != shown) {
        shown = picture;
        shownSince = now;
      } else if (now - shownSince > SETTLED.toNanos() && showsText() && picture() == shown) {
        return Duration.ofNanos(firstSeen.get(shown) - start);
      }
    }
    throw new AssertionError("No steady text appeared on the screen.");
  }

  private long picture() {
    var sum = new CRC32();
    for (int row = TOP; row < TOP + ROWS; row++) {
      sum.update(pixels.slice((row * WIDTH + LEFT) * 4, COLUMNS * 4));
    }
    return sum.getValue();
  }

  boolean showsText() {
    Set<Integer> shades = new HashSet<>();
    for (int row = TOP; row < TOP + ROWS; row++) {
      for (int column = LEFT; column < LEFT + COLUMNS; column++) {
        shades.add(pixels.getInt((row * WIDTH + column) * 4));
      }
    }
    return shades.size() >= SHADES_OF_TEXT;
  }

  @Override
  public void close() {
    windowManager.destroy();
    server.destroy();
    server.onExit().join();
  }
}
