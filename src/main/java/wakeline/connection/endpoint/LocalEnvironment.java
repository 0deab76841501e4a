package wakeline.connection.endpoint;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import wakeline.connection.saved.SavedConnection;
import wakeline.connection.saved.SecretKind;
import wakeline.desktop.AppFolders;
import wakeline.desktop.keychain.KeychainFactory;
import wakeline.desktop.keychain.SecretStore;
import wakeline.hermes.auth.HermesSignIn;
import wakeline.hermes.discovery.LocalHermes;
import wakeline.hermes.rest.SessionToken;
import wakeline.host.LocalHost;

/** What connections take from this computer: folders, the keychain, and its own Hermes. */
public final class LocalEnvironment implements AutoCloseable {
  private final Map<String, String> variables;
  private final AppFolders folders;
  private final Map<String, LocalHermes> local = new ConcurrentHashMap<>();
  private final Map<String, HermesSignIn> logins = new ConcurrentHashMap<>();
  private @Nullable SecretStore keychain;

  public LocalEnvironment(Map<String, String> variables) {
    this.variables = variables;
    this.folders = AppFolders.of(variables);
  }

  public AppFolders folders() {
    return folders;
  }

  public LocalHost localHost() {
    return new LocalHost(variables);
  }

  /** Blocks the first time. */
  public synchronized SecretStore keychain() {
    if (keychain == null) {
      keychain = KeychainFactory.open(variables);
    }
    return keychain;
  }

  /** Whether secrets outlive this process. Blocks the first time. */
  public boolean hasKeychain() {
    return keychain().isPersistent();
  }

  /** Where there is no keychain, another process's secrets are out of reach; this supplies one. */
  public void supplyToken(SavedConnection connection, SessionToken token) throws IOException {
    if (!hasKeychain()) {
      keychain().put(SecretKind.TOKEN.keyFor(connection), token.value());
    }
  }

  /** One for each connection, because it may hold new tokens that the keychain has yet to take. */
  public HermesSignIn signIn(SavedConnection connection) {
    SecretStore secrets = keychain();
    return logins.computeIfAbsent(
        SecretKind.LOGIN.keyFor(connection), _ -> newLogin(connection, secrets));
  }

  public HermesSignIn newLogin(SavedConnection connection, SecretStore secrets) {
    return new HermesSignIn(
        secrets,
        SecretKind.LOGIN.keyFor(connection),
        folders.data().resolve("login-" + connection.id() + ".lock"));
  }

  /** It outlives any one connection, so that editing or testing one does not end its turns. */
  public LocalHermes localHermes(String profile) {
    return local.computeIfAbsent(profile, _ -> new LocalHermes(variables, folders.data(), profile));
  }

  @Override
  public void close() {
    local.values().forEach(LocalHermes::close);
  }
}
