package wakeline.hermes.config;

import static wakeline.hermes.config.ConfigStore.ROOT_PROFILE;

import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.hermes.config.ConfigEnvironmentReader.Layout;
import wakeline.hermes.config.ConfigStore.RawConfig;
import wakeline.hermes.config.catalogue.HermesCatalogue;
import wakeline.hermes.config.catalogue.LoopSection;
import wakeline.host.GatewayHome;
import wakeline.watchdog.ConfigSnapshot;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingSupport;
import wakeline.watchdog.Settings;
import wakeline.watchdog.SettingsCatalogue;
import wakeline.watchdog.SettingsEditor;
import wakeline.watchdog.file.TextFile;
import wakeline.watchdog.yaml.PythonYamlParser;
import wakeline.watchdog.yaml.UnsafeConfigException;
import wakeline.watchdog.yaml.YamlDocument;
import wakeline.watchdog.yaml.YamlValue;

/**
 * The editor for Hermes. It finds the config.yaml that counts for each setting, and edits it in
 * place whenever it can reach that file, and through the gateway's server otherwise.
 */
public final class HermesSettingsEditor implements SettingsEditor {
  private static final Pattern PROFILE_PATH =
      Pattern.compile(".*[/\\\\]profiles[/\\\\]([^/\\\\]+)[/\\\\][^/\\\\]+");

  private final Optional<Server> server;
  private final Optional<GatewayHome.Finder> homeFinder;
  private final ConfigEnvironmentReader homes;

  private volatile LastLocation lastLocation = new LastLocation.Unknown();

  private record Server(ConfigStore store, ConfigBackups backups) {}

  /** Where the server last said that its file is. The editor uses this while the server is down. */
  private sealed interface LastLocation {
    record Unknown() implements LastLocation {}

    record At(String path, String webServerProfile) implements LastLocation {}

    record Elsewhere() implements LastLocation {}
  }

  /** One config.yaml. Its home is present if it is edited in place. */
  private record OpenedFile(
      String path, YamlDocument file, ConfigSnapshot snapshot, Optional<GatewayHome> home) {
    boolean isStandalone() {
      return file.peek("gateway.standalone").equals(Optional.of(new YamlValue.Bool(true)));
    }
  }

  /** A config.yaml that is the server's own and can be edited in place. */
  private record Reachable(GatewayHome home, TextFile textFile, Optional<String> text) {}

  private interface Opener {
    OpenedFile open(String profile) throws IOException;
  }

  /** Creates an editor that saves through the server, or in place if it finds the server's file. */
  public HermesSettingsEditor(
      ConfigStore server,
      Optional<GatewayHome.Finder> homeFinder,
      ConfigEnvironmentReader homes,
      ConfigBackups backups) {
    this.server = Optional.of(new Server(server, backups));
    this.homeFinder = homeFinder;
    this.homes = homes;
  }

  /** Creates an editor that uses only the home's files. */
  public HermesSettingsEditor(GatewayHome home, ConfigEnvironmentReader homes) {
    this.server = Optional.empty();
    this.homeFinder = Optional.of(() -> home);
    this.homes = homes;
  }

  @Override
  public SettingsCatalogue catalogue() {
    return HermesCatalogue.CATALOGUE;
  }

  @Override
  public ConfigSnapshot open() throws IOException {
    if (server.isEmpty()) {
      return withoutServer();
    }
    try {
      return withServer(server.get());
    } catch (IOException unanswered) {
      if (unanswered instanceof UnsafeConfigException
          || homeFinder.isEmpty()
          || lastLocation instanceof LastLocation.Elsewhere) {
        throw unanswered;
      }
      return withoutServer();
    }
  }

  private ConfigSnapshot withServer(Server server) throws IOException {
    ConfigStore store = server.store();
    Map<Setting, SettingSupport> support = store.support(catalogue().settings());
    OpenedFile own = served(store, support, server.backups());
    boolean fileless = own.snapshot() instanceof FilelessSnapshot;
    String chosen = fileless ? store.profile().orElse(ROOT_PROFILE) : profileAt(own.path());
    String webServer =
        fileless
            ? ROOT_PROFILE
            : store.webServerPath().map(HermesSettingsEditor::profileAt).orElse(chosen);
    lastLocation =
        own.home().isPresent()
            ? new LastLocation.At(own.path(), webServer)
            : new LastLocation.Elsewhere();
    Optional<String> gateway =
        own.home().isPresent()
            ? homes.layout(own.home().get()).gatewayProfile()
            : homes.gatewayProfileByServer();
    SettingSupport loopKeys = support.getOrDefault(LoopSection.ENABLED, SettingSupport.UNKNOWN);
    return join(
        new ProfileChoice(chosen, gateway, webServer, own.isStandalone(), loopKeys),
        own,
        profile -> served(store.ofProfile(profile), support, server.backups()));
  }

  /** A web server that is started from a profile moves to the root, unless it is told not to. */
  private ConfigSnapshot withoutServer() throws IOException {
    GatewayHome found = homeFinder.orElseThrow().find();
    LastLocation last = lastLocation;
    String path = last instanceof LastLocation.At at ? at.path() : found.path("config.yaml");
    String webServer = last instanceof LastLocation.At at ? at.webServerProfile() : ROOT_PROFILE;
    GatewayHome home = last instanceof LastLocation.At ? homeAt(found, path) : found;
    Layout layout = homes.layout(home);
    OpenedFile own = onDisk(home, path, layout);
    return join(
        new ProfileChoice(
            layout.profile(),
            layout.gatewayProfile(),
            webServer,
            own.isStandalone(),
            SettingSupport.UNKNOWN),
        own,
        profile ->
            onDisk(layout.homeOf(profile), layout.homeOf(profile).path("config.yaml"), layout));
  }

  private ConfigSnapshot join(ProfileChoice choice, OpenedFile own, Opener others)
      throws IOException {
    Map<String, OpenedFile> opened = new HashMap<>(Map.of(choice.chosen(), own));
    Map<Setting, ConfigSnapshot> files = new LinkedHashMap<>();
    Map<Setting, String> notes = new HashMap<>();
    for (Setting setting : catalogue().settings()) {
      String profile = choice.profileOf(setting);
      if (!opened.containsKey(profile)) {
        opened.put(profile, others.open(profile));
      }
      OpenedFile deciding = Objects.requireNonNull(opened.get(profile));
      files.put(setting, deciding.snapshot());
      choice.note(setting, deciding.path()).ifPresent(note -> notes.put(setting, note));
    }
    return new CompositeSnapshot(files, notes);
  }

  private OpenedFile onDisk(GatewayHome home, String path, Layout layout) throws IOException {
    TextFile textFile = TextFile.on(home.host(), path);
    Optional<String> text = textFile.read();
    YamlDocument file = parse(path, text.orElse(""));
    if (!file.objections().isEmpty()) {
      GatewayHome gateway = layout.homeOf(layout.gatewayProfile().orElse(ROOT_PROFILE));
      Optional<String> version =
          homes.facts(gateway, ConfigOverrides.variablesFor(file)).gatewayVersion();
      requireLoadable(path, file, version, Optional.empty());
    }
    ConfigEnvironment environment = homes.facts(home, ConfigOverrides.variablesFor(file));
    var reader = new HermesSettingsReader(path, file, environment, Optional.empty(), Map.of());
    return new OpenedFile(
        path, file, new FileSnapshot(textFile, text, file, reader), Optional.of(home));
  }

  private OpenedFile served(
      ConfigStore store, Map<Setting, SettingSupport> support, ConfigBackups backups)
      throws IOException {
    RawConfig raw = store.raw();
    if (!raw.isFile()) {
      return fileless(store, raw.text(), support);
    }
    String path = raw.path().orElse("config.yaml");
    Optional<Reachable> here = raw.path().flatMap(_ -> reach(path, raw.text()));
    Optional<RawConfig> editable = here.isPresent() ? Optional.empty() : store.forUpload(raw);
    YamlDocument file =
        parse(path, here.flatMap(Reachable::text).orElse(editable.orElse(raw).text()));
    if (!file.objections().isEmpty()) {
      Optional<String> version = store.version();
      boolean canTell = !PythonYamlParser.of(version).contains(PythonYamlParser.PYYAML);
      requireLoadable(path, file, version, canTell ? store.hasLoadedFile() : Optional.empty());
    }
    ConfigEnvironment environment =
        here.isPresent()
            ? homes.facts(here.get().home(), ConfigOverrides.variablesFor(file))
            : store.facts(path, ConfigOverrides.variablesFor(file));
    var reader =
        new HermesSettingsReader(
            path, file, environment, store.loaded(catalogue().paths()), support);
    ConfigSnapshot snapshot =
        here.isPresent()
            ? new FileSnapshot(here.get().textFile(), here.get().text(), file, reader)
            : new ServerSnapshot(store, file, editable.flatMap(RawConfig::path), reader, backups);
    return new OpenedFile(path, file, snapshot, here.map(Reachable::home));
  }

  private static OpenedFile fileless(
      ConfigStore store, String values, Map<Setting, SettingSupport> support) throws IOException {
    String location = "the config of profile " + store.profile().orElse(ROOT_PROFILE);
    YamlDocument file = parse(location, values);
    Settings settings =
        new HermesSettingsReader(location, file, ConfigEnvironment.NONE, Optional.empty(), support)
            .settings("through the gateway, which keeps it in no file", Optional.empty());
    return new OpenedFile(
        location, file, new FilelessSnapshot(store, settings, values), Optional.empty());
  }

  /** In a container or under another user, the server's path may name nothing or another file. */
  private Optional<Reachable> reach(String path, String served) {
    if (homeFinder.isEmpty()) {
      return Optional.empty();
    }
    try {
      GatewayHome home = homeAt(homeFinder.get().find(), path);
      TextFile textFile = TextFile.on(home.host(), path);
      Optional<String> text = textFile.read();
      return ConfigStore.asServed(text.orElse("")).equals(ConfigStore.asServed(served))
          ? Optional.of(new Reachable(home, textFile, text))
          : Optional.empty();
    } catch (IOException unreachable) {
      return Optional.empty();
    }
  }

  private static YamlDocument parse(String path, String text) throws UnsafeConfigException {
    try {
      return new YamlDocument(text);
    } catch (UnsafeConfigException e) {
      throw e.in(path);
    }
  }

  private static void requireLoadable(
      String path, YamlDocument file, Optional<String> version, Optional<Boolean> loaded)
      throws UnsafeConfigException {
    try {
      PythonYamlParser.requireLoadable(file.objections(), PythonYamlParser.of(version), loaded);
    } catch (UnsafeConfigException e) {
      throw e.in(path);
    }
  }

  private static GatewayHome homeAt(GatewayHome onSameHost, String path) {
    return new GatewayHome(onSameHost.host(), path.replaceFirst("[/\\\\][^/\\\\]*$", ""));
  }

  private static String profileAt(String path) {
    Matcher profile = PROFILE_PATH.matcher(path);
    return profile.matches() ? profile.group(1) : ROOT_PROFILE;
  }
}
