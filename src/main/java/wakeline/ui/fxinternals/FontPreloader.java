package wakeline.ui.fxinternals;

import com.sun.javafx.font.FontConfigManager;
import com.sun.javafx.font.FontConfigManager.FcCompFont;
import com.sun.javafx.font.PrismFontFactory;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.LoggerFactory;

/**
 * Finds JavaFX's logical fonts on Linux, sooner and in less memory than JavaFX would. JavaFX lists
 * the fallback fonts of all twelve, and keeps megabytes of native memory for each list, but reads
 * only the lists of the four sans fonts. No API reaches that, so the result is put in its place.
 *
 * <p>Where JavaFX is a module, the JVM must open {@code com.sun.javafx.font}.
 */
public final class FontPreloader {
  /** The index is JavaFX's number for the style. */
  private static final List<String> STYLES =
      List.of("regular:roman", "bold:roman", "regular:italic", "bold:italic");

  private FontPreloader() {}

  /** It must have returned before the first use of a font. It does not wait for the toolkit. */
  public static void load() {
    try {
      List<FcCompFont> fonts = find();
      // JavaFX has ways of its own to go on without a font.
      if (fonts.stream().allMatch(font -> font.firstFont != null)) {
        field("defaultFontFile").set(null, fonts.getFirst().firstFont.fontFile);
        field("fontConfigFonts").set(null, fonts.toArray(FcCompFont[]::new));
      }
    } catch (ReflectiveOperationException | InaccessibleObjectException | LinkageError e) {
      LoggerFactory.getLogger(FontPreloader.class)
          .warn("The fonts will take more memory: {}", e.toString());
    }
  }

  static List<FcCompFont> find() throws ReflectiveOperationException {
    // This loads the native library.
    PrismFontFactory.getFontFactory();
    Object locale =
        opened(FontConfigManager.class.getDeclaredMethod("getFCLocaleStr")).invoke(null);
    Method match =
        opened(
            FontConfigManager.class.getDeclaredMethod(
                "getFontConfig", String.class, FcCompFont[].class, boolean.class));
    List<FcCompFont> all = new ArrayList<>();
    for (String family : List.of("sans", "serif", "monospace")) {
      FcCompFont[] styles =
          STYLES.stream().map(style -> request(family, style)).toArray(FcCompFont[]::new);
      boolean withFallbacks = family.equals("sans");
      match.invoke(null, locale, styles, withFallbacks);
      all.addAll(List.of(styles));
    }
    return all;
  }

  private static FcCompFont request(String family, String style) {
    var font = new FcCompFont();
    font.fcName = family + ":" + style;
    font.fcFamily = family;
    font.style = STYLES.indexOf(style);
    return font;
  }

  static Field field(String name) throws NoSuchFieldException {
    return opened(FontConfigManager.class.getDeclaredField(name));
  }

  private static <T extends AccessibleObject> T opened(T member) {
    member.setAccessible(true);
    return member;
  }
}
