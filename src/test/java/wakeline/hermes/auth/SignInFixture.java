package wakeline.hermes.auth;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import wakeline.desktop.keychain.MemorySecretStore;
import wakeline.desktop.keychain.SecretStore;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.loop.FakeLoop;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/** A {@link HermesSignIn} with a {@link MockAuthServer}, fake time and a keychain that can fail. */
abstract class SignInFixture {
  static final String KEY = "connection/1";

  final FakeLoop time = new FakeLoop();
  final FailingSecrets secrets = new FailingSecrets();
  @TempDir Path folder;
  MockAuthServer authServer;
  HermesSignIn signIn;

  enum SignInMethod {
    PASSWORD,
    BROWSER
  }

  static final class FailingSecrets implements SecretStore {
    private final SecretStore held = new MemorySecretStore();
    volatile boolean readable = true;
    volatile boolean writable = true;

    @Override
    public Optional<String> get(String key) throws IOException {
      require(readable);
      return held.get(key);
    }

    @Override
    public void put(String key, String value) throws IOException {
      require(writable);
      held.put(key, value);
    }

    @Override
    public void remove(String key) throws IOException {
      require(writable);
      held.remove(key);
    }

    @Override
    public boolean isPersistent() {
      return true;
    }

    private static void require(boolean unlocked) throws IOException {
      if (!unlocked) {
        throw new IOException("The keychain is locked.");
      }
    }
  }

  @BeforeEach
  void startGate() throws IOException {
    authServer = new MockAuthServer();
    signIn = relaunched();
  }

  @AfterEach
  void stopGate() {
    authServer.close();
  }

  boolean isSignedIn() throws ConnectFailureException {
    return new SignInStore(secrets, KEY).reload().isPresent();
  }

  Path lockFile() {
    return folder.resolve("locks/sign-in.lock");
  }

  /** A login that shares only the keychain and the lock file with the others. */
  HermesSignIn relaunched() {
    return new HermesSignIn(secrets, KEY, lockFile(), time::wall);
  }

  void signIn(SignInMethod method) throws ConnectFailureException {
    switch (method) {
      case PASSWORD ->
          signIn.withPassword(authServer.route(), MockAuthServer.USER, MockAuthServer.PASSWORD);
      case BROWSER -> {
        try (var browser = new ScriptedBrowser(MockAuthServer.USER, MockAuthServer.PASSWORD)) {
          signIn.withBrowser(authServer.route(), browser::open);
        }
      }
    }
  }

  /** The path that a dial would ask for. */
  String dial(HermesSignIn as) throws ConnectFailureException {
    return dial(authServer.route(), as);
  }

  static String dial(Route route, HermesSignIn as) throws ConnectFailureException {
    try (OpenRoute openRoute = route.open()) {
      return new HermesEndpoint(route, as).upgrade(openRoute).path();
    }
  }

  static AbstractStringAssert<?> assertFails(ConnectFailure.Kind kind, ThrowingCallable call) {
    ConnectFailure failure =
        assertThatExceptionOfType(ConnectFailureException.class)
            .isThrownBy(call)
            .actual()
            .failure();
    Assertions.assertThat(failure.kind()).as(failure.message()).isEqualTo(kind);
    return Assertions.assertThat(failure.message());
  }
}
