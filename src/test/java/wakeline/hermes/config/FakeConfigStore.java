package wakeline.hermes.config;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingSupport;
import wakeline.watchdog.SettingValue;

/** A config file in memory, which a merge dumps afresh as Hermes does. */
public final class FakeConfigStore implements ConfigStore {
  public String text = "model: stub\n";
  public SettingSupport support = SettingSupport.USED;
  public Optional<String> path = Optional.empty();
  public boolean offline;
  public boolean takesUploads;

  /** Answers ok to a write and keeps nothing, as a managed install does. */
  public boolean managed;

  /** Runs after each write, to lose its answer or cut the link. */
  public Fault afterWrite = () -> {};

  public final List<String> writes = new ArrayList<>();
  public final Map<String, String> expansions = new HashMap<>();

  /** Something that goes wrong. */
  public interface Fault {
    void strike() throws IOException;
  }

  @Override
  public RawConfig raw() throws IOException {
    if (offline) {
      throw new IOException("Nothing is listening at localhost:9119.");
    }
    return new RawConfig(text, path);
  }

  @Override
  public Map<Setting, SettingSupport> support(List<Setting> settings) {
    return settings.stream().collect(toMap(setting -> setting, _ -> support));
  }

  @Override
  public Optional<String> version() {
    return Optional.empty();
  }

  @Override
  public ConfigStore ofProfile(String name) {
    throw new UnsupportedOperationException("This server has one profile");
  }

  @Override
  public Optional<String> webServerPath() {
    return Optional.empty();
  }

  @Override
  public Optional<String> loaded(List<String> paths) {
    Map<Object, Object> root = new LinkedHashMap<>();
    expansions.forEach((key, value) -> put(root, key, value));
    return Optional.of(new org.yaml.snakeyaml.Yaml().dump(root));
  }

  @Override
  public Optional<Boolean> hasLoadedFile() {
    return Optional.empty();
  }

  @Override
  public ConfigEnvironment facts(String path, Set<String> variables) {
    return new ConfigEnvironment(
        Optional.empty(),
        Optional.empty(),
        Map.of(),
        Optional.empty(),
        Optional.empty(),
        false,
        List.of());
  }

  @Override
  public Optional<RawConfig> forUpload(RawConfig served) {
    return Optional.of(served).filter(_ -> takesUploads);
  }

  @Override
  public void upload(String path, String next) throws IOException {
    write("upload", next);
  }

  @Override
  public void merge(Map<Setting, SettingValue> values) throws IOException {
    var yaml = new org.yaml.snakeyaml.Yaml();
    Map<Object, Object> loaded = yaml.load(text);
    Map<Object, Object> root = loaded == null ? new LinkedHashMap<>() : loaded;
    values.forEach((setting, value) -> put(root, setting.key(), yaml.load(value.toString())));
    write(
        "merge " + values.keySet().stream().map(Setting::label).toList(),
        yaml.dumpAs(root, null, FlowStyle.BLOCK));
  }

  private static void put(Map<Object, Object> section, String path, Object value) {
    String[] names = path.split("\\.", 2);
    Map<Object, Object> inner = new LinkedHashMap<>();
    if (names.length > 1) {
      if (section.get(names[0]) instanceof Map<?, ?> existing) {
        inner.putAll(existing);
      }
      put(inner, names[1], value);
    }
    section.put(names[0], names.length > 1 ? inner : value);
  }

  @Override
  public void replace(String next) throws IOException {
    write("replace", next);
  }

  private void write(String how, String next) throws IOException {
    writes.add(how);
    text = managed ? text : next;
    afterWrite.strike();
  }
}
