package wakeline.demo.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DemoConfigFileTest {
  @TempDir Path home;

  @Test
  void anEditKeepsCommentsAndOrder() throws IOException {
    DemoConfigFile config =
        holding("# mine\ngateway:\n  # why\n  loop_watchdog_max_strikes: 4 # was 3\nmodel: x\n");

    config.merge(object("gateway", object("loop_watchdog_max_strikes", 5), "loop_watchdog", "off"));

    assertThat(config.text())
        .isEqualTo(
            "# mine\ngateway:\n  # why\n  loop_watchdog_max_strikes: 5 # was 3\nmodel: x\nloop_watchdog: 'off'\n");
  }

  @Test
  void aDefaultIsWrittenOnlyOverAKeyThatWasThere() throws IOException {
    DemoConfigFile config = holding("gateway:\n  loop_watchdog_max_strikes: 4\n");

    config.merge(
        object(
            "gateway",
            object("loop_watchdog_max_strikes", 3, "loop_watchdog_probe_interval_s", 30)));

    assertThat(config.text()).isEqualTo("gateway:\n  loop_watchdog_max_strikes: 3\n");
  }

  @Test
  void nullIsStoredOverAValueAndIgnoredOverASection() throws IOException {
    DemoConfigFile config = holding("gateway:\n  loop_watchdog: false\n");

    config.merge(object("gateway", object("loop_watchdog", null)));
    config.merge(object("gateway", null));

    assertThat(config.saved()).contains(object("gateway", object("loop_watchdog", null)));
  }

  @Test
  void anEditDoesNotTravelThroughAnAnchor() throws IOException {
    DemoConfigFile config = holding("a: &shared {n: 1}\nb: *shared\n");

    config.merge(object("b", object("n", 2)));

    assertThat(config.saved()).contains(object("a", object("n", 1), "b", object("n", 2)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"gateway: [\n", "- a\n", "a: 1\na: 2\n", "a: &a [*a]\n", "a: !!int x\n", "~: 1\n"})
  void aBrokenFileIsNeverWrittenAndTheLastGoodValuesStay(String broken) throws IOException {
    DemoConfigFile config = holding("model: good\n");
    ObjectNode good = config.effective();
    Files.writeString(config.path(), broken);

    assertThatThrownBy(() -> config.merge(object("a", 1))).hasMessageContaining("formatting error");
    assertThatThrownBy(() -> config.replace(object("a", 1)))
        .hasMessageContaining("formatting error");
    assertThat(config.text()).isEqualTo(broken);
    assertThat(config.effective()).isEqualTo(good);
  }

  private DemoConfigFile holding(String yaml) throws IOException {
    Files.writeString(home.resolve("config.yaml"), yaml);
    return DemoConfigFile.open(home);
  }
}
