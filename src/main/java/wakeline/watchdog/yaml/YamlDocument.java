package wakeline.watchdog.yaml;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingValue;

/** The text of a config.yaml that is known to parse. Paths are dotted. */
public final class YamlDocument {
  private static final YamlValue.Mapping EMPTY = new YamlValue.Mapping(Map.of());

  private final String text;
  private final YamlPatcher patcher;
  private final YamlValue.Mapping root;
  private final YamlReader.Parsed parsed;

  public YamlDocument(String text) throws UnsafeConfigException {
    parsed = YamlReader.parse(text);
    this.text = text;
    this.patcher = new YamlPatcher(text, parsed.syntax());
    this.root = section(parsed.value(), "the file");
  }

  public String text() {
    return text;
  }

  /** Returns the text for Hermes's server, which refuses an empty document. */
  public String asMapping() {
    return root.entries().isEmpty() ? "{}\n" : text;
  }

  /** Returns what some of Hermes's parsers would reject the file for. */
  public List<PythonYamlParser.Objection> objections() {
    return parsed.objections();
  }

  /** Works like {@link #find}, but a value in the place of a section just hides the key. */
  public Optional<YamlValue> peek(String path) {
    return peek(root, path);
  }

  /** Differs from {@link #peek(String)} only in a file that declares YAML 1.2. */
  public Optional<YamlValue> peekAsYaml12(String path) {
    return peek(parsed.as12(), path);
  }

  private static Optional<YamlValue> peek(YamlValue document, String path) {
    Optional<YamlValue> found = Optional.of(document);
    for (String name : path.split("\\.", -1)) {
      found =
          found.map(
              it ->
                  it instanceof YamlValue.Mapping(var entries)
                      ? entries.get(new YamlValue.Text(name))
                      : null);
    }
    return found;
  }

  public boolean hasComments() {
    return !patcher.comments().isEmpty();
  }

  /** The name is taken as it is, dots included. */
  public boolean hasAtTopLevel(String name) {
    return root.entries().containsKey(new YamlValue.Text(name));
  }

  /**
   * Returns the value at the path, if the key is there. A key with no value holds {@link
   * YamlValue.Null}.
   */
  public Optional<YamlValue> find(String path) throws UnsafeConfigException {
    int dot = path.lastIndexOf('.');
    YamlValue.Mapping parent = root;
    if (dot >= 0) {
      String above = path.substring(0, dot);
      parent = section(find(above).orElseGet(YamlValue.Null::new), '"' + above + ":\"");
    }
    return Optional.ofNullable(parent.entries().get(new YamlValue.Text(path.substring(dot + 1))));
  }

  private static YamlValue.Mapping section(YamlValue value, String name)
      throws UnsafeConfigException {
    return switch (value) {
      case YamlValue.Mapping mapping -> mapping;
      case YamlValue.Null() -> EMPTY;
      default ->
          throw new UnsafeConfigException(
              name
                  + " holds "
                  + (value instanceof YamlValue.Sequence ? "a list" : "one value")
                  + " where keys belong");
    };
  }

  /** Values go in first, so that a section which keeps a key stays where it is. */
  public YamlDocument apply(List<SettingChange> changes) throws UnsafeConfigException {
    YamlDocument file = this;
    for (SettingChange change : changes) {
      if (change.wanted().isPresent()) {
        file = file.with(change.setting().key(), change.wanted().get());
      }
    }
    for (String path : changes.stream().flatMap(change -> change.removals().stream()).toList()) {
      file = file.without(path);
    }
    return file;
  }

  /**
   * Returns this file with one key set to a switch or a number, whose spelling is the same in YAML.
   */
  public YamlDocument with(String path, SettingValue value) throws UnsafeConfigException {
    find(path);
    List<String> names = List.of(path.split("\\.", -1));
    YamlValue.Mapping expected = plus(root, names, YamlScalarParser.read(value.toString()));
    return verified(patcher.put(names, value.toString()), expected::equals)
        .orElseThrow(() -> unsafeEdit(path + " cannot be set"));
  }

  /** Returns this file without the key, and without its section if nothing else is in it. */
  public YamlDocument without(String path) throws UnsafeConfigException {
    if (find(path).isEmpty()) {
      return this;
    }
    List<String> names = List.of(path.split("\\.", -1));
    YamlValue.Mapping expected = minus(root, names);
    Optional<YamlDocument> edited = verified(patcher.remove(names, true), expected::equals);
    if (edited.isEmpty()) {
      // Without its heading, a section's comment may run into a text block above it.
      edited = verified(patcher.remove(names, false), it -> minus(it, names).equals(expected));
    }
    if (edited.isEmpty() || edited.get().find(path).isPresent()) {
      throw unsafeEdit(path + " cannot be removed");
    }
    return endingLikeThis(edited.get());
  }

  /** If the removed line was the last and had no break, the new last line has none either. */
  private YamlDocument endingLikeThis(YamlDocument edited) {
    return text.endsWith("\n") || text.endsWith("\r")
        ? edited
        : verified(edited.text.replaceFirst("(\\r\\n?|\\n)\\z", ""), edited.root::equals)
            .orElse(edited);
  }

  /**
   * A text edit can have side effects in YAML, so the result is returned only if it loads as
   * expected and still has every comment.
   */
  private Optional<YamlDocument> verified(String edited, Predicate<YamlValue.Mapping> expected) {
    try {
      return Optional.of(new YamlDocument(edited))
          .filter(file -> expected.test(file.root))
          .filter(file -> file.patcher.comments().equals(patcher.comments()));
    } catch (UnsafeConfigException e) {
      // Its line numbers belong to a text that the user never sees.
      return Optional.empty();
    }
  }

  private static UnsafeConfigException unsafeEdit(String what) {
    return new UnsafeConfigException(
        what
            + " without changing something else, as when a YAML anchor shares it or a comment stands inside it");
  }

  private static YamlValue.Mapping plus(
      YamlValue.Mapping mapping, List<String> names, YamlValue value) {
    var entries = new LinkedHashMap<>(mapping.entries());
    var key = new YamlValue.Text(names.getFirst());
    YamlValue.Mapping child =
        entries.get(key) instanceof YamlValue.Mapping existing ? existing : EMPTY;
    entries.put(
        key, names.size() == 1 ? value : plus(child, names.subList(1, names.size()), value));
    return new YamlValue.Mapping(entries);
  }

  private static YamlValue.Mapping minus(YamlValue.Mapping mapping, List<String> names) {
    var entries = new LinkedHashMap<>(mapping.entries());
    var key = new YamlValue.Text(names.getFirst());
    if (entries.remove(key) instanceof YamlValue.Mapping child && names.size() > 1) {
      YamlValue.Mapping rest = minus(child, names.subList(1, names.size()));
      if (!rest.entries().isEmpty()) {
        entries.put(key, rest);
      }
    }
    return new YamlValue.Mapping(entries);
  }
}
