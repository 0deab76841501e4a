package wakeline.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading and saving the watchdog's keys. A config can hold secrets, so no failure prints one. */
interface ConfigContract extends Contract {
  String STRIKES = "loop_watchdog_max_strikes";
  String TIMEOUT = "loop_watchdog_probe_timeout_s";

  @Test
  default void theDefaultsArePublicAndHaveAllFourWatchdogKeysOrNone() {
    GatewayUnderTest.Response defaults = gateway().get("/api/config/defaults", Map.of());
    assertThat(defaults.status()).isEqualTo(200);
    JsonNode section = defaults.body().path("gateway");
    assertThat(section.isObject()).isTrue();
    if (section.has("loop_watchdog")) {
      assertThat(section.path("loop_watchdog").booleanValue()).isTrue();
      assertThat(section.path("loop_watchdog_probe_interval_s").doubleValue()).isEqualTo(30);
      assertThat(section.path(TIMEOUT).doubleValue()).isEqualTo(10);
      assertThat(section.path(STRIKES).intValue()).isEqualTo(3);
    } else {
      assertThat(section.fieldNames())
          .toIterable()
          .noneMatch(key -> key.startsWith("loop_watchdog"));
    }
  }

  @Test
  default void theRawConfigComesWithItsPath() {
    JsonNode raw = gateway().get("/api/config/raw").body();
    assertThat(raw.path("yaml").isTextual()).isTrue();
    assertThat(raw.path("path").asText()).endsWith("config.yaml");
  }

  @ParameterizedTest
  @ValueSource(strings = {"loop_watchdog", "loop_watchdog_probe_interval_s", TIMEOUT, STRIKES})
  default void configSetRefusesAWatchdogKey(String key) {
    // A gateway that broke this contract would save the value.
    gateway().require(GatewayUnderTest.Permit.WRITE_CONFIG);
    JsonNode reply =
        gateway().connect().call("config.set", Map.of("key", "gateway." + key, "value", "5"));
    assertThat(errorCode(reply)).isEqualTo(4002);
  }

  @Test
  default void aSaveMergesIntoTheFileAndIsNotRangeChecked() {
    thenRestore(
        () -> {
          save(Map.of(STRIKES, 5));
          save(Map.of(TIMEOUT, 99999));

          assertThat(effective(STRIKES).intValue()).isEqualTo(5);
          assertThat(effective(TIMEOUT).intValue()).isEqualTo(99999);
          assertThat(linesWith("loop_watchdog_")).contains(STRIKES + ": 5", TIMEOUT + ": 99999");
        });
  }

  @Test
  default void savingNullRemovesTheValue() {
    thenRestore(
        () -> {
          save(Map.of(STRIKES, 5));
          save(Collections.singletonMap(STRIKES, null));

          // Some releases drop the key and others keep it, empty.
          assertThat(linesWith(STRIKES)).isSubsetOf(STRIKES + ":", STRIKES + ": null");
        });
  }

  @Test
  default void aRawSaveReplacesTheFile() {
    thenRestore(
        () -> {
          save(Map.of(STRIKES, 5, TIMEOUT, 7));
          String without = yaml().replaceAll("(?m)^ *" + STRIKES + ":.*\\n", "");
          assertThat(saveRaw(without)).isEqualTo(200);

          assertThat(linesWith(STRIKES)).isEmpty();
          assertThat(effective(TIMEOUT).intValue()).isEqualTo(7);
          assertThat(effective(STRIKES))
              .isEqualTo(gateway().get("/api/config/defaults").body().at("/gateway/" + STRIKES));
        });
  }

  @Test
  default void aMalformedSaveIsRefusedAndChangesNothing() {
    thenRestore(
        () -> {
          String before = yaml();
          assertThat(gateway().put("/api/config", Map.of("gateway", Map.of(STRIKES, 5))).status())
              .isEqualTo(422);
          assertThat(saveRaw("gateway: [")).isEqualTo(400);
          assertThat(saveRaw("- a list")).isEqualTo(400);
          assertThat(yaml().equals(before)).as("the file is unchanged").isTrue();
        });
  }

  private void thenRestore(Runnable test) {
    gateway().require(GatewayUnderTest.Permit.WRITE_CONFIG);
    String original = yaml();
    // A file with nothing but comments is not a mapping, which a raw save demands.
    boolean empty = original.lines().allMatch(line -> line.isBlank() || line.startsWith("#"));
    int restored;
    try {
      test.run();
    } finally {
      restored = saveRaw(empty ? "{}" : original);
    }
    assertThat(restored).as("restoring the config").isEqualTo(200);
  }

  private void save(Map<String, ?> keys) {
    assertThat(gateway().put("/api/config", Map.of("config", Map.of("gateway", keys))).body())
        .hasToString("{\"ok\":true}");
  }

  private int saveRaw(String yaml) {
    return gateway().put("/api/config/raw", Map.of("yaml_text", yaml)).status();
  }

  private JsonNode effective(String key) {
    return gateway().get("/api/config").body().at("/gateway/" + key);
  }

  private String yaml() {
    return gateway().get("/api/config/raw").body().path("yaml").asText();
  }

  private List<String> linesWith(String prefix) {
    return yaml().lines().map(String::strip).filter(line -> line.startsWith(prefix)).toList();
  }
}
