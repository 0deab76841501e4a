package wakeline.connection;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import wakeline.desktop.AppFolders;
import wakeline.desktop.keychain.KeychainFactory;
import wakeline.desktop.keychain.SecretStore;
import wakeline.hermes.auth.HermesSignIn;
import wakeline.hermes.discovery.LocalHermes;
import wakeline.hermes.rest.SessionToken;
import wakeline.host.LocalHost;

/** What connections take from this computer: folders, the keychain, and its own Hermes. */
public final class Surroundings implements AutoCloseable {
  private final Map<String, String> environment;
  private final AppFolders folders;
  private final Map<String, LocalHermes> local = new ConcurrentHashMap<>();
  private final Map<String, HermesSignIn> logins = new ConcurrentHashMap<>();
  private @Nullable SecretStore keychain;

  public Surroundings(Map<String, String> environment) {
    this.environment = environment;
    this.folders = AppFolders.of(environment);
  }

  public AppFolders folders() {
    return folders;
  }

  public LocalHost here() {
    return new LocalHost(environment);
  }

  /** Blocks the first time. */
  synchronized SecretStore keychain() {
    if (keychain == null) {
      keychain = KeychainFactory.open(environment);
    }
    return keychain;
  }

  /** Whether secrets outlive this process. Blocks the first time. */
  public boolean hasKeychain() {
    return keychain().isPersistent();
  }

  /** Where there is no keychain, another process's secrets are out of reach; this supplies one. */
  public void lendToken(SavedConnection connection, SessionToken token) throws IOException {
    if (!hasKeychain()) {
      keychain().put(Secret.TOKEN.keyFor(connection), token.value());
    }
  }

  /** One for each connection, because it may hold new tokens that the keychain has yet to take. */
  HermesSignIn signIn(SavedConnection connection) {
    SecretStore secrets = keychain();
    return logins.computeIfAbsent(
        Secret.LOGIN.keyFor(connection), _ -> newLogin(connection, secrets));
  }

  HermesSignIn newLogin(SavedConnection connection, SecretStore secrets) {
    return new HermesSignIn(
        secrets,
        Secret.LOGIN.keyFor(connection),
        folders.data().resolve("login-" + connection.id() + ".lock"));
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
