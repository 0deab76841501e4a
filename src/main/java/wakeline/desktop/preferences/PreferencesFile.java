package wakeline.desktop.preferences;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.yaml.snakeyaml.reader.UnicodeReader;
import wakeline.desktop.AppFolders;
import wakeline.desktop.preferences.Preferences.Option;
import wakeline.desktop.preferences.Preferences.ThemeChoice;
import wakeline.io.AtomicFiles;
import wakeline.io.UserFacingException;

/**
 * Reads and writes the preferences. They are kept outside the database, so that the theme can load
 * while that opens. A bad value gets its default, and a file of a later format is left as it is.
 */
public final class PreferencesFile {
  private static final String FORMAT = "1";
  private static final int MAX_BYTES = 64 * 1024;
  private static final Pattern BOUNDS =
      Pattern.compile("(-?\\d{1,6}) (-?\\d{1,6}) (\\d{1,6}) (\\d{1,6})");

  private static final Pattern FRAME = Pattern.compile("(\\d{1,2}) (\\d{1,3})");

  private final Path file;

  /**
   * Holds what was read.
   *
   * @param problem the notice that the window shows about skipped values, or empty
   */
  public record Loaded(Preferences preferences, String problem) {}

  public PreferencesFile(AppFolders folders) {
    file = folders.data().resolve("preferences.properties");
  }

  public Loaded load() {
    try {
      return new Parser(read()).loaded();
    } catch (IOException e) {
      return new Loaded(Preferences.DEFAULT, e.getMessage() + " The usual preferences apply.");
    }
  }

  /**
   * Replaces the file in one step.
   *
   * @throws IOException with a sentence for the user
   */
  public void save(Preferences preferences) throws IOException {
    // Reading fails for a file that this version must not overwrite.
    read();
    var text = new StringBuilder("format=" + FORMAT + "\n");
    entries(preferences).forEach((key, value) -> text.append(key + "=" + value + "\n"));
    try {
      AtomicFiles.replace(file, text.toString().getBytes(UTF_8));
    } catch (IOException e) {
      throw new UserFacingException("Cannot save the preferences in " + file + ".", e);
    }
  }

  private static Map<String, String> entries(Preferences preferences) {
    var entries = new LinkedHashMap<String, String>();
    entries.put("look", stored(preferences.theme()));
    entries.put("zoom", Integer.toString(preferences.zoom()));
    for (Option option : Option.values()) {
      entries.put(stored(option), Boolean.toString(preferences.has(option)));
    }
    preferences
        .window()
        .map(bounds -> bounds.x() + " " + bounds.y() + " " + bounds.width() + " " + bounds.height())
        .ifPresent(bounds -> entries.put("window", bounds));
    preferences
        .frame()
        .ifPresent(frame -> entries.put("frame", frame.width() + " " + frame.height()));
    return entries;
  }

  private Properties read() throws IOException {
    var stored = new Properties();
    if (Files.notExists(file)) {
      return stored;
    }
    try {
      if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
        throw new IOException("Not a small file");
      }
      stored.load(new UnicodeReader(new ByteArrayInputStream(Files.readAllBytes(file))));
      if (!stored.isEmpty() && !stored.getProperty("format", "").strip().matches("\\d+")) {
        throw new IOException("No format");
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new UserFacingException(
          "Cannot read " + file + " as preferences. Fix or delete it.", e);
    }
    if (!stored.getProperty("format", FORMAT).strip().equals(FORMAT)) {
      throw new UserFacingException(file + " is from a later Wakeline, and is left as it is.");
    }
    return stored;
  }

  private static String stored(Object value) {
    return value.toString().toLowerCase(Locale.ROOT);
  }

  private final class Parser {
    private final Properties stored;
    private final List<String> unreadable = new ArrayList<>();

    Parser(Properties stored) {
      this.stored = stored;
    }

    Loaded loaded() {
      Preferences defaults = Preferences.DEFAULT;
      var preferences =
          new Preferences(
              oneOf("look", List.of(ThemeChoice.values())).orElse(defaults.theme()),
              oneOf("zoom", Preferences.ZOOMS).orElse(defaults.zoom()),
              Stream.of(Option.values())
                  .filter(it -> oneOf(stored(it), List.of(true, false)).orElse(defaults.has(it)))
                  .collect(Collectors.toSet()),
              value("window", Parser::bounds),
              value("frame", Parser::frame));
      return new Loaded(
          preferences,
          unreadable.isEmpty()
              ? ""
              : "Cannot read %s in %s. The usual value applies."
                  .formatted(String.join(", ", unreadable), file));
    }

    private <T> Optional<T> oneOf(String key, List<T> choices) {
      return value(
          key, text -> choices.stream().filter(it -> stored(it).equals(stored(text))).findFirst());
    }

    private <T> Optional<T> value(String key, Function<String, Optional<T>> parse) {
      Optional<String> text = Optional.ofNullable(stored.getProperty(key)).map(String::strip);
      Optional<T> value = text.flatMap(parse);
      if (text.isPresent() && value.isEmpty()) {
        unreadable.add(key);
      }
      return value;
    }

    private static Optional<WindowFrame> frame(String text) {
      return Optional.of(FRAME.matcher(text))
          .filter(Matcher::matches)
          .flatMap(
              parts ->
                  WindowFrame.of(
                      Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2))));
    }

    private static Optional<WindowBounds> bounds(String text) {
      Matcher parts = BOUNDS.matcher(text);
      IntUnaryOperator part = group -> Integer.parseInt(parts.group(group));
      return parts.matches()
          ? Optional.of(
              new WindowBounds(
                  part.applyAsInt(1), part.applyAsInt(2), part.applyAsInt(3), part.applyAsInt(4)))
          : Optional.empty();
    }
  }
}
