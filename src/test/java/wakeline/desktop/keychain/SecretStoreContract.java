package wakeline.desktop.keychain;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** What every keychain does alike. */
interface SecretStoreContract {

  /** A new view of the keychain, as a Wakeline with this home sees it. */
  SecretStore open(String home);

  @Test
  default void aSecretIsKeptExactlyUntilItIsReplacedOrRemoved() throws IOException {
    String key = "--connection/ü 1";
    String large = " \"pass\\wörd\" 🔑\n" + "x".repeat(8000) + "\n";
    assertThat(open("a").get(key)).isEmpty();

    open("a").put(key, large);
    assertThat(open("a").get(key)).contains(large);
    open("a").put(key, "");
    assertThat(open("a").get(key)).contains("");

    open("a").remove(key);
    open("a").remove(key);
    assertThat(open("a").get(key)).isEmpty();
    assertThat(open("a").isPersistent()).isTrue();
  }

  @Test
  default void homesAndKeysDoNotMix() throws IOException {
    open("a").put("key", "one");
    open("a").put("KEY", "two");
    open("b").put("key", "three");
    open("b").remove("key");

    assertThat(open("a").get("key")).contains("one");
    assertThat(open("a").get("KEY")).contains("two");
  }
}
