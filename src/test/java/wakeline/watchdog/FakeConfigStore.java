package wakeline.watchdog;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;

/** A config file in memory, which a merge dumps afresh as Hermes does. */
public final class FakeConfigStore implements ConfigStore {
  public String text = "model: stub\n";
  public Support support = Support.USED;
  public Optional<String> path = Optional.empty();
  public boolean offline;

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
  public String read() throws IOException {
    if (offline) {
      throw new IOException("Nothing is listening at localhost:9119.");
    }
    return text;
  }

  @Override
  public Optional<String> path() {
    return path;
  }

  @Override
  public Map<Setting, Support> support(List<Setting> settings) {
    return settings.stream().collect(toMap(setting -> setting, _ -> support));
  }

  @Override
  public Optional<String> expanded(String path) {
    return Optional.ofNullable(expansions.get(path));
  }

  @Override
  public void merge(Map<Setting, Value> values) throws IOException {
    var yaml = new org.yaml.snakeyaml.Yaml();
    Map<String, Object> loaded = yaml.load(text);
    Map<String, Object> root = loaded == null ? new LinkedHashMap<>() : loaded;
    Map<Object, Object> gateway = new LinkedHashMap<>();
    if (root.get("gateway") instanceof Map<?, ?> existing) {
      gateway.putAll(existing);
    }
    values.forEach(
        (setting, value) ->
            gateway.put(setting.key().replace("gateway.", ""), yaml.load(value.toString())));
    root.put("gateway", gateway);
    write(
        "merge " + values.keySet().stream().map(Setting::label).toList(),
        yaml.dumpAs(root, null, FlowStyle.BLOCK));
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
