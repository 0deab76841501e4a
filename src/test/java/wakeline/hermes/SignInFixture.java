package wakeline.hermes;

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
import wakeline.loop.FakeLoop;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/** A {@link Login} with a {@link MockGate}, fake time and a keychain that can fail. */
abstract class SignInFixture {
  static final String KEY = "connection/1";

  final FakeLoop time = new FakeLoop();
  final FailingSecrets secrets = new FailingSecrets();
  @TempDir Path folder;
  MockGate gate;
  Login login;

  enum Way {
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
    gate = new MockGate();
    login = relaunched();
  }

  @AfterEach
  void stopGate() {
    gate.close();
  }

  Path lockFile() {
    return folder.resolve("locks/sign-in.lock");
  }

  /** A login that shares only the keychain and the lock file with the others. */
  Login relaunched() {
    return new Login(secrets, KEY, lockFile(), time::wall);
  }

  void signIn(Way way) throws ConnectFailureException {
    switch (way) {
      case PASSWORD -> login.withPassword(gate.route(), MockGate.USER, MockGate.PASSWORD);
      case BROWSER -> {
        try (var browser = new ScriptedBrowser(MockGate.USER, MockGate.PASSWORD)) {
          login.withBrowser(gate.route(), browser::open);
        }
      }
    }
  }

  /** The path that a dial would ask for. */
  String dial(Login as) throws ConnectFailureException {
    return dial(gate.route(), as);
  }

  static String dial(Route route, Login as) throws ConnectFailureException {
    try (OpenRoute openRoute = route.open()) {
      return new HermesEntrance(route, as).upgrade(openRoute).path();
    }
  }

  static AbstractStringAssert<?> assertTrouble(ConnectFailure.Kind kind, ThrowingCallable call) {
    ConnectFailure failure =
        assertThatExceptionOfType(ConnectFailureException.class)
            .isThrownBy(call)
            .actual()
            .failure();
    Assertions.assertThat(failure.kind()).as(failure.message()).isEqualTo(kind);
    return Assertions.assertThat(failure.message());
  }
}
