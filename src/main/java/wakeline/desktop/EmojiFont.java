package wakeline.desktop;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.slf4j.LoggerFactory;
import wakeline.io.AtomicFiles;
import wakeline.io.OperatingSystem;

/**
 * Makes emoji show on Linux. JavaFX falls back on the fonts that fontconfig lists, picks a colour
 * font for every emoji, and then cannot draw it. This process therefore gets a font list of its
 * own, with an outline font in place of the colour fonts. That works for every control.
 */
public final class EmojiFont {

  private static final String FILE = "NotoEmoji-3.006.ttf";
  private static final String RULES =
      """
      <fontconfig>
        <selectfont><rejectfont>
          <pattern><patelt name="color"><bool>true</bool></patelt></pattern>
        </rejectfont></selectfont>
        <alias binding="same"><family>emoji</family><prefer><family>Noto Emoji</family></prefer></alias>
      </fontconfig>
      """;

  private EmojiFont() {}

  /**
   * Call it before JavaFX first uses a font. A failure costs only the emoji, and is logged.
   *
   * @param folder where the font is unpacked, since fontconfig reads only files
   */
  public static void install(Path folder) {
    if (OperatingSystem.current() == OperatingSystem.LINUX) {
      try {
        if (!configure(unpack(folder))) {
          LoggerFactory.getLogger(EmojiFont.class)
              .warn("Emoji may not show: fontconfig refused the font");
        }
      } catch (Throwable e) {
        LoggerFactory.getLogger(EmojiFont.class).warn("Emoji may not show: {}", e.toString());
      }
    }
  }

  private static Path unpack(Path folder) throws IOException {
    Path font = folder.resolve(FILE);
    if (!Files.exists(font)) {
      try (InputStream packed = Objects.requireNonNull(EmojiFont.class.getResourceAsStream(FILE))) {
        AtomicFiles.replace(font, packed::transferTo);
      }
    }
    return font;
  }

  @SuppressWarnings("restricted")
  private static boolean configure(Path font) throws Throwable {
    // The library stays loaded, because JavaFX opens and closes it and that would reset the list.
    SymbolLookup library = SymbolLookup.libraryLookup("libfontconfig.so.1", Arena.global());
    Linker linker = Linker.nativeLinker();
    MethodHandle create = linker.downcallHandle(FunctionDescriptor.of(ADDRESS));
    // One handle serves every call: linking takes tens of milliseconds, and C ignores spare
    // arguments.
    MethodHandle call =
        linker.downcallHandle(FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT));
    MemorySegment none = MemorySegment.NULL;
    try (Arena arena = Arena.ofConfined()) {
      var config = (MemorySegment) create.invokeExact(library.findOrThrow("FcInitLoadConfig"));
      return !config.equals(none)
          && succeeds(
              call, library, "FcConfigParseAndLoadFromMemory", config, arena.allocateFrom(RULES))
          && succeeds(call, library, "FcConfigBuildFonts", config, none)
          && succeeds(
              call, library, "FcConfigAppFontAddFile", config, arena.allocateFrom(font.toString()))
          && succeeds(call, library, "FcConfigSetCurrent", config, none);
    }
  }

  private static boolean succeeds(
      MethodHandle call,
      SymbolLookup library,
      String name,
      MemorySegment config,
      MemorySegment text)
      throws Throwable {
    return (int) call.invokeExact(library.findOrThrow(name), config, text, 0) != 0;
  }
}
