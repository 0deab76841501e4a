package wakeline.watchdog;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wakeline.host.Site;
import wakeline.watchdog.file.TextFile;

/**
 * The editor for Hermes. It edits config.yaml in place whenever it can reach the file that the
 * gateway uses, and through the gateway's server otherwise.
 */
public final class WatchdogEditor implements SettingsEditor {
  private final Optional<ConfigStore> server;
  private final Optional<Site.Finder> site;

  /** Where the server last said that its file is, which a login's own home need not be. */
  private volatile @Nullable String pathInUse;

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
    String text;
    try {
      interpreter = new Interpreter(server, store.support(catalogue().settings()));
      pathInUse = site.isPresent() ? store.path().orElse(null) : null;
      text = store.read();
    } catch (IOException unanswered) {
      if (site.isEmpty()) {
        throw unanswered;
      }
      return withoutServer();
    }
    Optional<Revision> inPlace = inPlace(text, interpreter);
    return inPlace.isPresent() ? inPlace.get() : new ServerRevision(store, text, interpreter);
  }

  private Revision withoutServer() throws IOException {
    Site found = site.orElseThrow().find();
    String known = pathInUse;
    TextFile file = TextFile.on(found.host(), known == null ? found.path("config.yaml") : known);
    return new FileRevision(file, file.read(), Interpreter.WITHOUT_SERVER);
  }

  /** In a container or under another user, the server's path may name nothing or another file. */
  private Optional<Revision> inPlace(String served, Interpreter interpreter) throws IOException {
    String path = pathInUse;
    if (path == null) {
      return Optional.empty();
    }
    TextFile file;
    Optional<String> text;
    try {
      file = TextFile.on(site.orElseThrow().find().host(), path);
      text = file.read();
    } catch (IOException unreachable) {
      return Optional.empty();
    }
    return asPythonReads(text.orElse("")).equals(asPythonReads(served))
        ? Optional.of(new FileRevision(file, text, interpreter))
        : Optional.empty();
  }

  private static String asPythonReads(String text) {
    return text.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
  }
}
