package wakeline.desktop.keychain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.rig.Keyring;

/** Against a real GNOME Keyring. */
class LinuxKeychainIT implements SecretStoreContract {
  @TempDir private Path folder;
  @AutoClose private Keyring keyring;

  @BeforeEach
  void startKeyring() throws IOException {
    keyring = new Keyring(folder);
  }

  @Override
  public SecretStore open(String home) {
    Map<String, String> environment = keyring.environment();
    environment.put("WAKELINE_HOME", folder.resolve(home).toString());
    return KeychainFactory.open(environment);
  }

  @Test
  void aLockedKeyringIsNotTakenForAnEmptyOne() throws IOException {
    open("a").put("key", "secret");
    keyring.lock();
    SecretStore locked = open("a");

    assertThatIOException().isThrownBy(() -> locked.get("key")).withMessageContaining("locked");
    assertThatIOException()
        .isThrownBy(() -> locked.put("key", "x"))
        .withMessageContaining("locked");
    assertThatIOException().isThrownBy(() -> locked.remove("key")).withMessageContaining("locked");
  }

  @Test
  void aSecretThatWouldBeCutShortIsRefused() throws IOException {
    SecretStore secrets = open("a");
    secrets.put("key", "x".repeat(8191));

    assertThatIOException()
        .isThrownBy(() -> secrets.put("key", "é".repeat(4096)))
        .withMessageContaining("8 KiB");
    assertThat(secrets.get("key")).contains("x".repeat(8191));
  }

  @Test
  void aKeyringThatDiesIsAFaultAndOneThatWasNeverThereIsMemory() {
    SecretStore secrets = open("a");
    keyring.kill();

    assertThatIOException()
        .isThrownBy(() -> secrets.get("key"))
        .withMessageStartingWith("The keychain failed: ");
    await().atMost(Duration.ofSeconds(30)).until(() -> !open("a").isPersistent());
  }
}
