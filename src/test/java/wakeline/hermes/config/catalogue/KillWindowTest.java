package wakeline.hermes.config.catalogue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KillWindowTest {
  @ParameterizedTest
  @CsvSource({
    "on, 30, 10, 3, 'A frozen gateway service exits after 90 to 120 s.'",
    "on, 30, 20, 5, after 220 to 250 s",
    "on, 1, 1, 1, after 1 to 2 s",
    "on, 1.1, 1.1, 3, after 5.5 to 6.6 s",
    "on, 100, 10, 10, after 16.6 to 18.4 min",
    "on, 3600, 600, 1000, after 1165.6 to 1166.7 h",
    "off, 30, 10, 3, stays frozen"
  })
  void saysWhenAFrozenGatewayExits(
      String on, String interval, String timeout, String strikes, String words) {
    var typed =
        Map.of(
            LoopSection.ENABLED,
            on,
            LoopSection.INTERVAL,
            interval,
            LoopSection.TIMEOUT,
            timeout,
            LoopSection.STRIKES,
            strikes);
    assertThat(KillWindow.message(setting -> setting.parse(typed.get(setting)))).contains(words);
  }
}
