package wakeline.gateway;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import wakeline.desktop.AppFolders;
import wakeline.desktop.keychain.KeychainFactory;
import wakeline.desktop.keychain.SecretStore;
import wakeline.host.LocalHost;

/** What connections use of this computer: its variables, Wakeline's folders and the keychain. */
public final class LocalEnvironment implements AutoCloseable {
  private final Map<String, String> variables;
  private final AppFolders folders;
  private final Map<List<?>, Object> shared = new ConcurrentHashMap<>();
  private final List<Runnable> cleanups = new CopyOnWriteArrayList<>();
  private @Nullable SecretStore keychain;

  public LocalEnvironment(Map<String, String> variables) {
    this.variables = variables;
    folders = AppFolders.of(variables);
  }

  public Map<String, String> variables() {
    return variables;
  }

  public AppFolders folders() {
    return folders;
  }

  public Path userHome() {
    return Path.of(variables.getOrDefault("HOME", System.getProperty("user.home")));
  }

  public LocalHost localHost() {
    return new LocalHost(variables);
  }

  /** Opens the keychain on the first call, which blocks. */
  public synchronized SecretStore keychain() {
    if (keychain == null) {
      keychain = KeychainFactory.open(variables);
    }
    return keychain;
  }

  /** Returns whether secrets outlive this process. It may block on the keychain. */
  public boolean hasKeychain() {
    return keychain().isPersistent();
  }

  /** Returns the one object of this type and key, for product state that outlives a connection. */
  public <T> T shared(Class<T> type, String key, Supplier<T> factory) {
    return type.cast(shared.computeIfAbsent(List.of(type, key), _ -> factory.get()));
  }

  public void onClose(Runnable cleanup) {
    cleanups.add(cleanup);
  }

  @Override
  public void close() {
    cleanups.forEach(Runnable::run);
  }
}
