package wakeline.desktop.keychain;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.platform.win32.Crypt32Util;
import com.sun.jna.platform.win32.WinCrypt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.UnaryOperator;
import wakeline.io.AtomicFiles;
import wakeline.io.FileRetry;
import wakeline.io.UserFacingException;

/**
 * Keeps each secret in a file that Windows encrypts for this user alone. Credential Manager uses
 * the same protection, but holds only 2,560 bytes, which is too little for a pair of OAuth tokens.
 */
record WindowsKeychain(Path folder, UnaryOperator<byte[]> protect, UnaryOperator<byte[]> unprotect)
    implements SecretStore {

  static SecretStore withDpapi(Path folder) {
    return new WindowsKeychain(
        folder,
        plain -> Crypt32Util.cryptProtectData(plain, WinCrypt.CRYPTPROTECT_UI_FORBIDDEN),
        encrypted -> Crypt32Util.cryptUnprotectData(encrypted, WinCrypt.CRYPTPROTECT_UI_FORBIDDEN));
  }

  @Override
  public Optional<String> get(String key) throws IOException {
    try {
      return Optional.of(new String(unprotect.apply(Files.readAllBytes(file(key))), UTF_8));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw failure("read", e);
    } catch (RuntimeException e) {
      throw new UserFacingException(
          "Windows cannot decrypt a saved secret for this account. Sign in again to replace it.",
          e);
    }
  }

  @Override
  public void put(String key, String value) throws IOException {
    byte[] encrypted = protect.apply(value.getBytes(UTF_8));
    try {
      AtomicFiles.replace(file(key), encrypted);
    } catch (IOException e) {
      throw failure("save", e);
    }
  }

  @Override
  public void remove(String key) throws IOException {
    try {
      FileRetry.run(() -> Files.deleteIfExists(file(key)));
    } catch (IOException e) {
      throw failure("remove", e);
    }
  }

  @Override
  public boolean isPersistent() {
    return true;
  }

  /** The name is in hex, because Windows ignores case and forbids some characters. */
  private Path file(String key) {
    return folder.resolve(HexFormat.of().formatHex(key.getBytes(UTF_8)) + ".v1");
  }

  private IOException failure(String verb, IOException cause) {
    return new UserFacingException("Cannot " + verb + " a secret in " + folder + ".", cause);
  }
}
