package wakeline.desktop.keychain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.sun.jna.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With DPAPI on Windows, and Base64 in its place elsewhere. */
class WindowsKeychainTest implements SecretStoreContract {
  @TempDir private Path folder;

  @Override
  public SecretStore open(String home) {
    return Platform.isWindows()
        ? WindowsKeychain.withDpapi(folder.resolve(home))
        : new WindowsKeychain(
            folder.resolve(home), Base64.getEncoder()::encode, Base64.getDecoder()::decode);
  }

  @Test
  void aFileHoldsNoPlainTextAndADamagedOneIsNotTakenForNone() throws IOException {
    open("a").put("key", "hunter2");
    try (Stream<Path> files = Files.list(folder.resolve("a"))) {
      Path file = assertThat(files).singleElement().actual();
      assertThat(new String(Files.readAllBytes(file), UTF_8)).doesNotContain("hunter2");
      Files.writeString(file, "?");
    }

    assertThatIOException().isThrownBy(() -> open("a").get("key")).withMessageContaining("decrypt");
  }
}
