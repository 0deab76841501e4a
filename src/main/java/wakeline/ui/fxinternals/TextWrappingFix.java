package wakeline.ui.fxinternals;

import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Corrects the wrapping of Arabic, Hebrew, Indic and Thai text and of joined emoji on Linux, in
 * every control. JavaFX 26 caches a run's text for Pango by the run's identity. A line break
 * shortens the run in place, and the run is then shaped from its old text: words repeat, or the
 * layout throws and the window stops painting. No API reaches that cache, so it is replaced by one
 * that never hits.
 *
 * <p>Where JavaFX is a module, the JVM must open {@code com.sun.javafx.text} and {@code
 * com.sun.javafx.font.freetype}.
 */
public final class TextWrappingFix {
  private static final String PANGO = "com.sun.javafx.font.freetype.PangoGlyphLayout";

  private TextWrappingFix() {}

  /**
   * Replaces the cache without a lock, since only the FX thread lays out text. It may run twice.
   */
  public static void install() {
    try {
      Object shaper =
          field(Class.forName("com.sun.javafx.text.GlyphLayoutManager"), "REUSABLE_INSTANCE")
              .get(null);
      if (shaper.getClass().getName().equals(PANGO)) {
        field(shaper.getClass(), "runUtf8").set(shaper, new AlwaysMissingCache());
      }
    } catch (ReflectiveOperationException | InaccessibleObjectException e) {
      LoggerFactory.getLogger(TextWrappingFix.class)
          .warn("Right-to-left text may not wrap: {}", e.toString());
    }
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** Keeps every value, since each is native memory that JavaFX frees at the end of the layout. */
  private static final class AlwaysMissingCache extends HashMap<Object, Long> {
    @Override
    public @Nullable Long put(Object run, Long text) {
      return super.put(new Object(), text);
    }
  }
}
