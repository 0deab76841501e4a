package wakeline.watchdog;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The text of a config.yaml that is known to parse. Paths are dotted. */
final class ConfigFile {
  private static final Yaml.Mapping EMPTY = new Yaml.Mapping(Map.of());

  private final String text;
  private final Splicer splicer;
  private final Yaml.Mapping root;
  private final YamlReader.Parsed parsed;

  ConfigFile(String text) throws UnsafeConfigException {
    parsed = YamlReader.parse(text);
    this.text = text;
    this.splicer = new Splicer(text, parsed.syntax());
    this.root = section(parsed.value(), "the file");
  }

  String text() {
    return text;
  }

  /** The text for Hermes's server, which refuses an empty document. */
  String asMapping() {
    return root.entries().isEmpty() ? "{}\n" : text;
  }

  /** What some of Hermes's parsers would reject the file for. */
  List<YamlParser.Objection> objections() {
    return parsed.objections();
  }

  /** Like {@link #find}, but a value that stands where a section belongs just hides the key. */
  Optional<Yaml> peek(String path) {
    return peek(root, path);
  }

  /** Differs from {@link #peek(String)} only in a file that declares YAML 1.2. */
  Optional<Yaml> peekAsYaml12(String path) {
    return peek(parsed.as12(), path);
  }

  private static Optional<Yaml> peek(Yaml document, String path) {
    Optional<Yaml> found = Optional.of(document);
    for (String name : path.split("\\.", -1)) {
      found =
          found.map(
              it ->
                  it instanceof Yaml.Mapping(var entries)
                      ? entries.get(new Yaml.Text(name))
                      : null);
    }
    return found;
  }

  boolean hasComments() {
    return !splicer.comments().isEmpty();
  }

  /** The name is taken as it is, dots included. */
  boolean hasAtTopLevel(String name) {
    return root.entries().containsKey(new Yaml.Text(name));
  }

  /** The value at the path, if the key is there. A key with no value holds {@link Yaml.Null}. */
  Optional<Yaml> find(String path) throws UnsafeConfigException {
    int dot = path.lastIndexOf('.');
    Yaml.Mapping parent = root;
    if (dot >= 0) {
      String above = path.substring(0, dot);
      parent = section(find(above).orElseGet(Yaml.Null::new), '"' + above + ":\"");
    }
    return Optional.ofNullable(parent.entries().get(new Yaml.Text(path.substring(dot + 1))));
  }

  private static Yaml.Mapping section(Yaml value, String name) throws UnsafeConfigException {
    return switch (value) {
      case Yaml.Mapping mapping -> mapping;
      case Yaml.Null() -> EMPTY;
      default ->
          throw new UnsafeConfigException(
              name
                  + " holds "
                  + (value instanceof Yaml.Sequence ? "a list" : "one value")
                  + " where keys belong");
    };
  }

  /** Values go in first, so that a section which keeps a key stays where it is. */
  ConfigFile after(List<Change> changes) throws UnsafeConfigException {
    ConfigFile file = this;
    for (Change change : changes) {
      if (change.wanted().isPresent()) {
        file = file.with(change.setting().key(), change.wanted().get());
      }
    }
    for (String path : changes.stream().flatMap(change -> change.removals().stream()).toList()) {
      file = file.without(path);
    }
    return file;
  }

  /** This file with one key set to a switch or a number, whose spelling is the same in YAML. */
  ConfigFile with(String path, Value value) throws UnsafeConfigException {
    find(path);
    List<String> names = List.of(path.split("\\.", -1));
    Yaml.Mapping expected = plus(root, names, YamlScalar.read(value.toString()));
    return verified(splicer.put(names, value.toString()), expected::equals)
        .orElseThrow(() -> entangled(path + " cannot be set"));
  }

  /** This file less one key, and less its section if nothing else is in it. */
  ConfigFile without(String path) throws UnsafeConfigException {
    if (find(path).isEmpty()) {
      return this;
    }
    List<String> names = List.of(path.split("\\.", -1));
    Yaml.Mapping expected = minus(root, names);
    Optional<ConfigFile> edited = verified(splicer.cut(names, true), expected::equals);
    if (edited.isEmpty()) {
      // Without its heading, a section's comment may run into a text block above it.
      edited = verified(splicer.cut(names, false), it -> minus(it, names).equals(expected));
    }
    if (edited.isEmpty() || edited.get().find(path).isPresent()) {
      throw entangled(path + " cannot be removed");
    }
    return endingLikeThis(edited.get());
  }

  /** If the line that went was the last and had no break, the new last line has none either. */
  private ConfigFile endingLikeThis(ConfigFile edited) {
    return text.endsWith("\n") || text.endsWith("\r")
        ? edited
        : verified(edited.text.replaceFirst("(\\r\\n?|\\n)\\z", ""), edited.root::equals)
            .orElse(edited);
  }

  /**
   * A splice is a guess about the text. Only a file that loads as expected, and has every comment,
   * is ever returned.
   */
  private Optional<ConfigFile> verified(String edited, Predicate<Yaml.Mapping> expected) {
    try {
      return Optional.of(new ConfigFile(edited))
          .filter(file -> expected.test(file.root))
          .filter(file -> file.splicer.comments().equals(splicer.comments()));
    } catch (UnsafeConfigException e) {
      // Its line numbers belong to a text that the user never sees.
      return Optional.empty();
    }
  }

  private static UnsafeConfigException entangled(String what) {
    return new UnsafeConfigException(
        what
            + " without changing something else, as when a YAML anchor shares it or a comment stands inside it");
  }

  private static Yaml.Mapping plus(Yaml.Mapping mapping, List<String> names, Yaml value) {
    var entries = new LinkedHashMap<>(mapping.entries());
    var key = new Yaml.Text(names.getFirst());
    Yaml.Mapping child = entries.get(key) instanceof Yaml.Mapping existing ? existing : EMPTY;
    entries.put(
        key, names.size() == 1 ? value : plus(child, names.subList(1, names.size()), value));
    return new Yaml.Mapping(entries);
  }

  private static Yaml.Mapping minus(Yaml.Mapping mapping, List<String> names) {
    var entries = new LinkedHashMap<>(mapping.entries());
    var key = new Yaml.Text(names.getFirst());
    if (entries.remove(key) instanceof Yaml.Mapping child && names.size() > 1) {
      Yaml.Mapping rest = minus(child, names.subList(1, names.size()));
      if (!rest.entries().isEmpty()) {
        entries.put(key, rest);
      }
    }
    return new Yaml.Mapping(entries);
  }
}
