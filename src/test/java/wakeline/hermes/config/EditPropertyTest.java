package wakeline.hermes.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.hermes.config.GeneratedConfig.Role.HEADING;
import static wakeline.hermes.config.GeneratedConfig.Role.KEY;
import static wakeline.hermes.config.GeneratedConfig.Role.TWIN;
import static wakeline.hermes.config.GeneratedConfig.Role.VALUE;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import wakeline.hermes.config.catalogue.DisconnectSection;
import wakeline.hermes.config.catalogue.LoopSection;
import wakeline.hermes.config.catalogue.StallSection;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingState;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.yaml.UnsafeConfigException;
import wakeline.watchdog.yaml.YamlDocument;

/** An edit changes the named key and no other byte, or refuses. The generator knows the answer. */
class EditPropertyTest {
  private static final int SEEDS = Integer.getInteger("edit.seeds", 600);
  private static final List<Setting> SETTINGS =
      List.of(LoopSection.STRIKES, StallSection.TURN, DisconnectSection.GRACE);

  @Test
  void aSetReplacesTheValueOrInsertsOneKey() throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      Setting setting = SETTINGS.get(seed % SETTINGS.size());
      var config = new GeneratedConfig(new Random(seed), setting);
      String before = config.text(Map.of());
      var change = SettingChange.set(SettingState.unset(setting), new SettingValue.Amount(55));
      if (config.anchored) {
        assertRefused(before, change);
        continue;
      }
      String after = edit(seed, before, change);
      if (config.hasKey()) {
        assertThat(after).as("seed %d", seed).isEqualTo(config.text(Map.of(TWIN, "", VALUE, "55")));
      } else {
        String added = insertion(config.text(Map.of(TWIN, "")), after);
        assertThat(added.replace(config.newline, ""))
            .as("seed %d", seed)
            .matches("(, )?( *(%s):( \\{)?)+ 55}*".formatted(setting.key().replace('.', '|')));
      }
      Object value = new org.yaml.snakeyaml.Yaml().load(after);
      for (String name : setting.key().split("\\.", -1)) {
        value = ((Map<?, ?>) value).get(name);
      }
      assertThat(value).as("seed %d", seed).isEqualTo(55);
    }
  }

  @Test
  void aResetRemovesTheKeyItsTwinAndAnEmptiedSection() throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      Setting setting = SETTINGS.get(seed % SETTINGS.size());
      var config = new GeneratedConfig(new Random(seed), setting);
      String before = config.text(Map.of());
      var change = SettingChange.reset(SettingState.unset(setting));
      if (config.anchored) {
        assertRefused(before, change);
      } else {
        assertThat(edit(seed, before, change))
            .as("seed %d", seed)
            .isIn(
                config.text(Map.of(TWIN, "", HEADING, "", KEY, "", VALUE, "")),
                config.text(Map.of(TWIN, "", KEY, "", VALUE, "")));
      }
    }
  }

  private static String edit(int seed, String text, SettingChange change) throws IOException {
    try {
      return new YamlDocument(text).apply(List.of(change)).text();
    } catch (UnsafeConfigException e) {
      throw new IOException("Seed " + seed + " was refused:\n" + text, e);
    }
  }

  private static void assertRefused(String text, SettingChange change) {
    assertThatThrownBy(() -> new YamlDocument(text).apply(List.of(change)))
        .hasMessageContaining("without changing something else");
  }

  /** The one run of characters that the longer text adds, taken where it ends with the value. */
  private static String insertion(String shorter, String longer) {
    int length = longer.length() - shorter.length();
    for (int at = 0; at <= shorter.length(); at++) {
      String added = longer.substring(at, at + length);
      if (longer.equals(shorter.substring(0, at) + added + shorter.substring(at))
          && added.matches("(?s)[\\s,]*\\w+:.* 55}*(\r?\n)?")
          && !added.matches("(?s)\n.*\r")) {
        return added;
      }
    }
    throw new AssertionError("More than one insertion turns\n" + shorter + "\ninto\n" + longer);
  }
}
