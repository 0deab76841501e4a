package wakeline.ui.fxinternals;

import com.sun.javafx.font.PrismFontFactory;
import org.slf4j.LoggerFactory;

/**
 * Has the installed fonts sorted while the toolkit starts, which on Linux the first text would wait
 * for. Every public way to a font waits for the toolkit.
 *
 * <p>Where JavaFX is a module, the JVM must open {@code com.sun.javafx.font}.
 */
public final class FontPreloader {
  private FontPreloader() {}

  public static void load() {
    try {
      PrismFontFactory.getFontFactory().createFont("System", false, false, 1);
    } catch (LinkageError e) {
      LoggerFactory.getLogger(FontPreloader.class)
          .warn("The window may open more slowly: {}", e.toString());
    }
  }
}
