package wakeline.watchdog;

import java.io.IOException;
import java.util.Optional;
import wakeline.host.Site;
import wakeline.watchdog.file.TextFile;

/**
 * The editor for Hermes. It edits config.yaml in place whenever it can reach the file that the
 * gateway uses, and through the gateway's server otherwise.
 */
public final class WatchdogEditor implements SettingsEditor {
  private final Optional<ConfigStore> server;
  private final Optional<Site.Finder> site;

  private volatile Known known = new Known.Nothing();

  /** What the server's last answer showed of its file, for the time when it does not answer. */
  private sealed interface Known {
    record Nothing() implements Known {}

    record At(String path) implements Known {}

    record Elsewhere() implements Known {}
  }

  /** Through the server alone. */
  public WatchdogEditor(ConfigStore server) {
    this(server, Optional.empty());
  }

  public WatchdogEditor(ConfigStore server, Optional<Site.Finder> site) {
    this.server = Optional.of(server);
    this.site = site;
  }

  /** Through the files alone. */
  public WatchdogEditor(Site site) {
    this.server = Optional.empty();
    this.site = Optional.of(() -> site);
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
    ConfigStore store = server.get();
    Interpreter interpreter;
    Optional<String> path;
    String text;
    try {
      interpreter = new Interpreter(server, store.support(catalogue().settings()));
      path = site.isPresent() ? store.path() : Optional.empty();
      text = store.read();
    } catch (IOException unanswered) {
      if (site.isEmpty() || known instanceof Known.Elsewhere) {
        throw unanswered;
      }
      return withoutServer();
    }
    Optional<Revision> inPlace =
        path.isPresent() ? inPlace(path.get(), text, interpreter) : Optional.empty();
    return inPlace.isPresent() ? inPlace.get() : new ServerRevision(store, text, interpreter);
  }

  private Revision withoutServer() throws IOException {
    Site found = site.orElseThrow().find();
    String path = known instanceof Known.At(String at) ? at : found.path("config.yaml");
    TextFile file = TextFile.on(found.host(), path);
    return new FileRevision(file, file.read(), Interpreter.WITHOUT_SERVER);
  }

  /** In a container or under another user, the server's path may name nothing or another file. */
  private Optional<Revision> inPlace(String path, String served, Interpreter interpreter)
      throws IOException {
    TextFile file;
    Optional<String> text;
    try {
      file = TextFile.on(site.orElseThrow().find().host(), path);
      text = file.read();
    } catch (IOException unreachable) {
      known = new Known.Elsewhere();
      return Optional.empty();
    }
    boolean same = asPythonReads(text.orElse("")).equals(asPythonReads(served));
    known = same ? new Known.At(path) : new Known.Elsewhere();
    return same ? Optional.of(new FileRevision(file, text, interpreter)) : Optional.empty();
  }

  private static String asPythonReads(String text) {
    return text.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
  }
}
