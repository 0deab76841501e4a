package wakeline.connection;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import wakeline.desktop.AppFolders;
import wakeline.desktop.Keychain;
import wakeline.desktop.Secrets;
import wakeline.hermes.attach.LocalHermes;

/** What connections take from this computer: folders, the keychain, and its own Hermes. */
public final class Surroundings implements AutoCloseable {
  private final Map<String, String> environment;
  private final AppFolders folders;
  private final Map<String, LocalHermes> local = new ConcurrentHashMap<>();
  private @Nullable Secrets keychain;

  public Surroundings(Map<String, String> environment) {
    this.environment = environment;
    this.folders = AppFolders.of(environment);
  }

  public AppFolders folders() {
    return folders;
  }

  /** Blocks the first time. */
  synchronized Secrets keychain() {
    if (keychain == null) {
      keychain = Keychain.open(environment);
    }
    return keychain;
  }

  Map<String, String> environment() {
    return environment;
  }

  /** It outlives any one connection, so that editing or testing one does not end its turns. */
  LocalHermes localHermes(String profile) {
    return local.computeIfAbsent(
        profile, _ -> new LocalHermes(environment, folders.data(), profile));
  }

  @Override
  public void close() {
    local.values().forEach(LocalHermes::close);
  }
}
