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
import wakeline.desktop.MemorySecrets;
import wakeline.desktop.Secrets;
import wakeline.link.Passage;
import wakeline.link.Route;
import wakeline.link.Trouble;
import wakeline.link.TroubleException;
import wakeline.loop.FakeLoop;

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

  static final class FailingSecrets implements Secrets {
    private final Secrets held = new MemorySecrets();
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
    public boolean lasts() {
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

  void signIn(Way way) throws TroubleException {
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
  String dial(Login as) throws TroubleException {
    return dial(gate.route(), as);
  }

  static String dial(Route route, Login as) throws TroubleException {
    try (Passage passage = route.open()) {
      return new HermesEntrance(route, as).upgrade(passage).path();
    }
  }

  static AbstractStringAssert<?> assertTrouble(Trouble.Kind kind, ThrowingCallable call) {
    Trouble trouble =
        assertThatExceptionOfType(TroubleException.class).isThrownBy(call).actual().trouble();
    Assertions.assertThat(trouble.kind()).as(trouble.sentence()).isEqualTo(kind);
    return Assertions.assertThat(trouble.sentence());
  }
}
