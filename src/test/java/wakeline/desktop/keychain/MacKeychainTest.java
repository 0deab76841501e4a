package wakeline.desktop.keychain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.IntByReference;
import com.sun.jna.ptr.PointerByReference;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Against a stand-in for the Security framework, so that no test opens a login keychain. */
class MacKeychainTest implements SecretStoreContract {
  private final FakeSecurity security = new FakeSecurity();

  @Override
  public SecretStore open(String home) {
    return new MacKeychain(security, home);
  }

  @AfterEach
  void everythingLentWasReturned() {
    assertThat(security.lent).isEmpty();
  }

  @Test
  void aLockedKeychainIsNotTakenForAnEmptyOne() throws IOException {
    open("a").put("key", "secret");
    security.locked = true;

    assertThatIOException().isThrownBy(() -> open("a").get("key")).withMessageContaining("locked");
    assertThatIOException()
        .isThrownBy(() -> open("a").put("key", "x"))
        .withMessageContaining("locked");
  }

  private static final class FakeSecurity implements MacKeychain.Security {
    private static final int DUPLICATE = -25299;
    private static final int CANNOT_PROMPT = -25308;

    private final Map<String, byte[]> items = new HashMap<>();
    private final Map<Pointer, String> lent = new HashMap<>();
    private boolean locked;

    @Override
    public int SecKeychainFindGenericPassword(
        Pointer keychain,
        int serviceLength,
        byte[] service,
        int accountLength,
        byte[] account,
        IntByReference length,
        PointerByReference data,
        PointerByReference item) {
      String name = name(serviceLength, service, accountLength, account);
      byte[] value = items.get(name);
      if (value == null) {
        return MacKeychain.NOT_FOUND;
      }
      if (data != null && locked) {
        return CANNOT_PROMPT;
      }
      var memory = new Memory(value.length + 1L);
      lent.put(memory, name);
      if (data == null) {
        item.setValue(memory);
      } else {
        memory.write(0, value, 0, value.length);
        length.setValue(value.length);
        data.setValue(memory);
      }
      return 0;
    }

    @Override
    public int SecKeychainAddGenericPassword(
        Pointer keychain,
        int serviceLength,
        byte[] service,
        int accountLength,
        byte[] account,
        int length,
        byte[] data,
        PointerByReference item) {
      String name = name(serviceLength, service, accountLength, account);
      return items.putIfAbsent(name, Arrays.copyOf(data, length)) == null ? 0 : DUPLICATE;
    }

    @Override
    public int SecKeychainItemModifyAttributesAndData(
        Pointer item, Pointer attributes, int length, byte[] data) {
      if (locked) {
        return CANNOT_PROMPT;
      }
      items.put(lent.get(item), Arrays.copyOf(data, length));
      return 0;
    }

    @Override
    public int SecKeychainItemDelete(Pointer item) {
      items.remove(lent.get(item));
      return 0;
    }

    @Override
    public int SecKeychainItemFreeContent(Pointer attributes, Pointer data) {
      CFRelease(data);
      return 0;
    }

    @Override
    public void CFRelease(Pointer item) {
      assertThat(lent.remove(item)).isNotNull();
    }

    private static String name(
        int serviceLength, byte[] service, int accountLength, byte[] account) {
      return new String(service, 0, serviceLength, UTF_8)
          + "/"
          + new String(account, 0, accountLength, UTF_8);
    }
  }
}
