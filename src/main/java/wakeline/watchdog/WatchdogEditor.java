package wakeline.watchdog;

import static wakeline.watchdog.ConfigStore.ROOT_PROFILE;

import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.host.Site;
import wakeline.watchdog.ConfigStore.Support;
import wakeline.watchdog.HomeReader.Layout;
import wakeline.watchdog.file.TextFile;

/**
 * The editor for Hermes. It finds the config.yaml that counts for each setting, and edits it in
 * place whenever it can reach that file, and through the gateway's server otherwise.
 */
public final class WatchdogEditor implements SettingsEditor {
  private static final Pattern PROFILE_PATH =
      Pattern.compile(".*[/\\\\]profiles[/\\\\]([^/\\\\]+)[/\\\\][^/\\\\]+");

  private final Optional<Server> server;
  private final Optional<Site.Finder> site;
  private final HomeReader homes;

  private volatile Known known = new Known.Nothing();

  private record Server(ConfigStore store, ConfigCopies copies) {}

  /** What the server's last answer showed of its files, for the time when it does not answer. */
  private sealed interface Known {
    record Nothing() implements Known {}

    record At(String path, String webServerProfile) implements Known {}

    record Elsewhere() implements Known {}
  }

  /** One config.yaml. Its home is present if it is edited in place. */
  private record Opened(String path, ConfigFile file, Revision revision, Optional<Site> home) {
    boolean isStandalone() {
      return file.peek("gateway.standalone").equals(Optional.of(new Yaml.Bool(true)));
    }
  }

  private interface Opener {
    Opened open(String profile) throws IOException;
  }

  /** Through the server, or in place if the site shows the server's own file. */
  public WatchdogEditor(
      ConfigStore server, Optional<Site.Finder> site, HomeReader homes, ConfigCopies copies) {
    this.server = Optional.of(new Server(server, copies));
    this.site = site;
    this.homes = homes;
  }

  /** Through the files alone. */
  public WatchdogEditor(Site site, HomeReader homes) {
    this.server = Optional.empty();
    this.site = Optional.of(() -> site);
    this.homes = homes;
  }

  @Override
  public Catalogue catalogue() {
    return Catalogue.HERMES;
  }

  @Override
  public Revision open() throws IOException {
    if (server.isEmpty()) {
      return withoutServer();
    }
    try {
      return withServer(server.get());
    } catch (IOException unanswered) {
      if (unanswered instanceof UnsafeConfigException
          || site.isEmpty()
          || known instanceof Known.Elsewhere) {
        throw unanswered;
      }
      return withoutServer();
    }
  }

  private Revision withServer(Server server) throws IOException {
    ConfigStore store = server.store();
    Map<Setting, Support> support = store.support(catalogue().settings());
    Opened own = served(store, support, server.copies());
    boolean fileless = own.revision() instanceof FilelessRevision;
    String chosen = fileless ? store.profile().orElse(ROOT_PROFILE) : profileAt(own.path());
    String webServer =
        fileless
            ? ROOT_PROFILE
            : store.webServerPath().map(WatchdogEditor::profileAt).orElse(chosen);
    known = own.home().isPresent() ? new Known.At(own.path(), webServer) : new Known.Elsewhere();
    Optional<String> gateway =
        own.home().isPresent()
            ? homes.layout(own.home().get()).gatewayProfile()
            : homes.gatewayProfileByServer();
    Support loopKeys = support.getOrDefault(LoopSection.ENABLED, Support.UNKNOWN);
    return join(
        new ProfileChoice(chosen, gateway, webServer, own.isStandalone(), loopKeys),
        own,
        profile -> served(store.ofProfile(profile), support, server.copies()));
  }

  /** A web server that is started from a profile moves to the root, unless it is told not to. */
  private Revision withoutServer() throws IOException {
    Site found = site.orElseThrow().find();
    Known last = known;
    String path = last instanceof Known.At at ? at.path() : found.path("config.yaml");
    String webServer = last instanceof Known.At at ? at.webServerProfile() : ROOT_PROFILE;
    Site home = last instanceof Known.At ? homeAt(found, path) : found;
    Layout layout = homes.layout(home);
    Opened own = onDisk(home, path, layout);
    return join(
        new ProfileChoice(
            layout.profile(),
            layout.gatewayProfile(),
            webServer,
            own.isStandalone(),
            Support.UNKNOWN),
        own,
        profile ->
            onDisk(layout.homeOf(profile), layout.homeOf(profile).path("config.yaml"), layout));
  }

  private Revision join(ProfileChoice choice, Opened own, Opener others) throws IOException {
    Map<String, Opened> opened = new HashMap<>(Map.of(choice.chosen(), own));
    Map<Setting, Revision> files = new LinkedHashMap<>();
    Map<Setting, String> notes = new HashMap<>();
    for (Setting setting : catalogue().settings()) {
      String profile = choice.profileOf(setting);
      if (!opened.containsKey(profile)) {
        opened.put(profile, others.open(profile));
      }
      Opened counts = Objects.requireNonNull(opened.get(profile));
      files.put(setting, counts.revision());
      choice.note(setting, counts.path()).ifPresent(note -> notes.put(setting, note));
    }
    return new SplitRevision(files, notes);
  }

  private Opened onDisk(Site home, String path, Layout layout) throws IOException {
    TextFile place = TextFile.on(home.host(), path);
    Optional<String> text = place.read();
    ConfigFile file = parse(path, text.orElse(""));
    if (!file.objections().isEmpty()) {
      Site gateway = layout.homeOf(layout.gatewayProfile().orElse(ROOT_PROFILE));
      Optional<String> version =
          homes.facts(gateway, Overrides.variablesFor(file)).gatewayVersion();
      requireLoadable(path, file, version, Optional.empty());
    }
    HomeFacts facts = homes.facts(home, Overrides.variablesFor(file));
    var interpreter = new Interpreter(path, file, facts, Optional.empty(), Map.of());
    return new Opened(
        path, file, new FileRevision(place, text, file, interpreter), Optional.of(home));
  }

  private Opened served(ConfigStore store, Map<Setting, Support> support, ConfigCopies copies)
      throws IOException {
    ConfigStore.Raw raw = store.raw();
    if (!raw.isFile()) {
      return fileless(store, raw.text(), support);
    }
    String path = raw.path().orElse("config.yaml");
    Optional<Reachable> here = raw.path().flatMap(_ -> reach(path, raw.text()));
    Optional<ConfigStore.Raw> editable = here.isPresent() ? Optional.empty() : store.forUpload(raw);
    ConfigFile file =
        parse(path, here.flatMap(Reachable::text).orElse(editable.orElse(raw).text()));
    if (!file.objections().isEmpty()) {
      Optional<String> version = store.version();
      boolean canTell = !YamlParser.of(version).contains(YamlParser.PYYAML);
      requireLoadable(path, file, version, canTell ? store.hasLoadedFile() : Optional.empty());
    }
    HomeFacts facts =
        here.isPresent()
            ? homes.facts(here.get().home(), Overrides.variablesFor(file))
            : store.facts(path, Overrides.variablesFor(file));
    var interpreter =
        new Interpreter(path, file, facts, store.loaded(catalogue().paths()), support);
    Revision revision =
        here.isPresent()
            ? new FileRevision(here.get().place(), here.get().text(), file, interpreter)
            : new ServerRevision(
                store, file, editable.flatMap(ConfigStore.Raw::path), interpreter, copies);
    return new Opened(path, file, revision, here.map(Reachable::home));
  }

  private static Opened fileless(ConfigStore store, String values, Map<Setting, Support> support)
      throws IOException {
    String place = "the config of profile " + store.profile().orElse(ROOT_PROFILE);
    ConfigFile file = parse(place, values);
    Settings settings =
        new Interpreter(place, file, HomeFacts.NONE, Optional.empty(), support)
            .settings("through the gateway, which keeps it in no file", Optional.empty());
    return new Opened(place, file, new FilelessRevision(store, settings, values), Optional.empty());
  }

  private record Reachable(Site home, TextFile place, Optional<String> text) {}

  /** In a container or under another user, the server's path may name nothing or another file. */
  private Optional<Reachable> reach(String path, String served) {
    if (site.isEmpty()) {
      return Optional.empty();
    }
    try {
      Site home = homeAt(site.get().find(), path);
      TextFile place = TextFile.on(home.host(), path);
      Optional<String> text = place.read();
      return ConfigStore.asServed(text.orElse("")).equals(ConfigStore.asServed(served))
          ? Optional.of(new Reachable(home, place, text))
          : Optional.empty();
    } catch (IOException unreachable) {
      return Optional.empty();
    }
  }

  private static ConfigFile parse(String path, String text) throws UnsafeConfigException {
    try {
      return new ConfigFile(text);
    } catch (UnsafeConfigException e) {
      throw e.in(path);
    }
  }

  private static void requireLoadable(
      String path, ConfigFile file, Optional<String> version, Optional<Boolean> loaded)
      throws UnsafeConfigException {
    try {
      YamlParser.requireLoadable(file.objections(), YamlParser.of(version), loaded);
    } catch (UnsafeConfigException e) {
      throw e.in(path);
    }
  }

  private static Site homeAt(Site onSameHost, String path) {
    return new Site(onSameHost.host(), path.replaceFirst("[/\\\\][^/\\\\]*$", ""));
  }

  private static String profileAt(String path) {
    Matcher profile = PROFILE_PATH.matcher(path);
    return profile.matches() ? profile.group(1) : ROOT_PROFILE;
  }
}
