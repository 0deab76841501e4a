package wakeline.desktop.keychain;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.IntByReference;
import com.sun.jna.ptr.PointerByReference;
import java.io.IOException;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import wakeline.io.UserFacingException;

/**
 * Keeps secrets in the login keychain of macOS, through the Security framework. The {@code
 * security} command takes a long secret only as an argument, where any process can read it.
 */
final class MacKeychain implements SecretStore {
  static final int NOT_FOUND = -25300;
  private static final int CANCELLED = -128;
  private static final int AUTH_FAILED = -25293;
  private static final int CANNOT_PROMPT = -25308;

  /** Declares Apple's functions. A null keychain means the user's default one. */
  interface Security extends Library {
    int SecKeychainFindGenericPassword(
        @Nullable Pointer keychain,
        int serviceLength,
        byte[] service,
        int accountLength,
        byte[] account,
        @Nullable IntByReference length,
        @Nullable PointerByReference data,
        @Nullable PointerByReference item);

    int SecKeychainAddGenericPassword(
        @Nullable Pointer keychain,
        int serviceLength,
        byte[] service,
        int accountLength,
        byte[] account,
        int length,
        byte[] data,
        @Nullable PointerByReference item);

    int SecKeychainItemModifyAttributesAndData(
        Pointer item, @Nullable Pointer attributes, int length, byte[] data);

    int SecKeychainItemDelete(Pointer item);

    int SecKeychainItemFreeContent(@Nullable Pointer attributes, Pointer data);

    /** This belongs to Core Foundation, which the loader finds through Security's link to it. */
    void CFRelease(Pointer item);
  }

  private final Security security;
  private final byte[] service;

  MacKeychain(Security security, String scope) {
    this.security = security;
    this.service = ("Wakeline " + scope).getBytes(UTF_8);
  }

  static Optional<SecretStore> find(String scope) {
    try {
      return Optional.of(new MacKeychain(Native.load("Security", Security.class), scope));
    } catch (UnsatisfiedLinkError e) {
      return Optional.empty();
    }
  }

  @Override
  public Optional<String> get(String key) throws IOException {
    byte[] account = key.getBytes(UTF_8);
    var length = new IntByReference();
    var data = new PointerByReference();
    if (!found(
        security.SecKeychainFindGenericPassword(
            null, service.length, service, account.length, account, length, data, null))) {
      return Optional.empty();
    }
    Pointer bytes = data.getValue();
    if (bytes == null) {
      return Optional.of("");
    }
    try {
      return Optional.of(new String(bytes.getByteArray(0, length.getValue()), UTF_8));
    } finally {
      security.SecKeychainItemFreeContent(null, bytes);
    }
  }

  @Override
  public void put(String key, String value) throws IOException {
    byte[] account = key.getBytes(UTF_8);
    byte[] data = value.getBytes(UTF_8);
    // The item changes in place, because a crash between a delete and an add would lose it.
    if (!change(
        key,
        item -> security.SecKeychainItemModifyAttributesAndData(item, null, data.length, data))) {
      check(
          security.SecKeychainAddGenericPassword(
              null, service.length, service, account.length, account, data.length, data, null));
    }
  }

  @Override
  public void remove(String key) throws IOException {
    change(key, security::SecKeychainItemDelete);
  }

  @Override
  public boolean isPersistent() {
    return true;
  }

  /** Returns whether there was an item to change. */
  private boolean change(String key, ToIntFunction<Pointer> action) throws IOException {
    byte[] account = key.getBytes(UTF_8);
    var item = new PointerByReference();
    if (!found(
        security.SecKeychainFindGenericPassword(
            null, service.length, service, account.length, account, null, null, item))) {
      return false;
    }
    try {
      return found(action.applyAsInt(item.getValue()));
    } finally {
      security.CFRelease(item.getValue());
    }
  }

  private static boolean found(int status) throws IOException {
    if (status == NOT_FOUND) {
      return false;
    }
    check(status);
    return true;
  }

  private static void check(int status) throws IOException {
    switch (status) {
      case 0 -> {}
      case CANCELLED, AUTH_FAILED, CANNOT_PROMPT ->
          throw new UserFacingException(
              "The keychain is locked, or Wakeline was denied access. Unlock it and try again.");
      default -> throw new UserFacingException("The keychain failed (error " + status + ").");
    }
  }
}
