package wakeline.hermes.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.hermes.config.catalogue.HermesCatalogue;
import wakeline.hermes.config.catalogue.LoopSection;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.host.CommandResult;
import wakeline.host.GatewayHome;
import wakeline.host.Host;
import wakeline.host.LocalHost;
import wakeline.net.GatewayAddress;
import wakeline.rig.RealGateway;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingSupport;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.Settings;
import wakeline.watchdog.SettingsEditor;
import wakeline.watchdog.ValueType;
import wakeline.watchdog.yaml.YamlDocument;

/** Every key, against the code with which a real Hermes reads it. */
@ExtendWith(RealHermesExtension.class)
class RealLoaderIT {
  private static final List<Setting> ALL = HermesCatalogue.CATALOGUE.settings();
  private static final String BY_HAND =
      """
      -1 0 0.99 1 29.9 30 30.0 600 600.01 1000 1001 3600 3600.01 2147483647 2147483648 2.9 "2.9" "7" "+7" \
      "1_0" 010 0x10 1:30 1e2 true false n "n" "false" "off" "" null .nan .inf -.inf "inf" 20s [] [5] {}""";

  private final Map<Path, Function<Setting, SettingValue>> expected = new LinkedHashMap<>();
  private RealHermes hermes;
  private Host inside;
  private SettingsEditor server;
  private String original;

  /** The ends of a range, and the nearest values past them. */
  private record Ends(String low, String high, List<String> past) {
    static Ends of(Setting setting) {
      return switch (setting.type()) {
        case ValueType.Seconds(int min, int max) -> between(min, max, 0.01);
        case ValueType.Count(int min, int max) -> between(min, max, 1);
        case ValueType.Timeout _ -> between(0, ValueType.UNBOUNDED, 1);
        default -> new Ends("off", "on", List.of("2"));
      };
    }

    private static Ends between(int min, int max, double step) {
      return new Ends("" + min, "" + max, List.of("" + (min - step), "" + (max + step)));
    }
  }

  @BeforeEach
  void needsTheLoopWatchdog(RealHermes hermes) throws IOException {
    this.hermes = hermes;
    original = Files.readString(hermes.home().resolve("config.yaml"));
    var rest =
        new HermesRest(
            GatewayAddress.parse(hermes.url().toString()), new SessionToken(hermes.token()));
    server = TestEditors.of(new RestConfigStore(rest));
    assumeTrue(
        server.read().of(LoopSection.STRIKES).support() == SettingSupport.USED,
        "this Hermes has no loop watchdog");
    inside = new RealGateway(hermes).gatewayHome().host();
  }

  @AfterEach
  void restoreTheFile() throws IOException {
    Files.writeString(hermes.home().resolve("config.yaml"), original);
  }

  @Test
  void valuesSavedAtEachEndAreTheOnesLoadedAndThosePastItAreRefused() throws IOException {
    for (Function<Ends, String> end : List.<Function<Ends, String>>of(Ends::low, Ends::high)) {
      Function<Setting, SettingValue> wanted =
          setting -> setting.parse(end.apply(Ends.of(setting)));
      Path inPlace = newHome(original);
      for (SettingsEditor editor : List.of(server, editorOf(inPlace))) {
        Settings seen = editor.read();
        editor.save(
            ALL.stream().map(it -> SettingChange.set(seen.of(it), wanted.apply(it))).toList());
      }
      expected.put(inPlace, wanted);
      expected.put(newHome(Files.readString(hermes.home().resolve("config.yaml"))), wanted);
    }
    assertHermesLoadsWhatIsExpected();
    for (Setting setting : ALL) {
      for (String past : Ends.of(setting).past()) {
        assertThatIllegalArgumentException().isThrownBy(() -> setting.parse(past));
      }
    }
  }

  @Test
  void valuesWrittenByHandAreShownAsTheyAreLoaded() throws IOException {
    var file = new YamlDocument("");
    for (Setting setting : ALL) {
      file = file.with(setting.key(), new SettingValue.Amount(77));
    }
    List<String> texts = new ArrayList<>();
    for (String value : BY_HAND.split(" ", -1)) {
      texts.add(file.text().replace("77", value));
    }
    for (String twin : List.of("5", "null")) {
      var aliases = new StringBuilder(file.text());
      ALL.forEach(it -> aliases.append(it.key().replaceFirst(".*\\.", "") + ": " + twin + "\n"));
      texts.add(aliases.toString());
    }
    texts.add("\uFEFF" + file.text().replace("\n", "\r\n"));
    texts.add("");
    for (String text : texts) {
      Path home = newHome(text);
      Settings shown = editorOf(home).read();
      expected.put(home, setting -> shown.of(setting).effective());
    }
    assertHermesLoadsWhatIsExpected();
  }

  private Path newHome(String config) throws IOException {
    Path home = Files.createTempDirectory(hermes.home().getParent(), "loader");
    Files.writeString(home.resolve("config.yaml"), config);
    return home;
  }

  private static SettingsEditor editorOf(Path home) {
    return TestEditors.of(new GatewayHome(new LocalHost(Map.of()), home.toString()));
  }

  private void assertHermesLoadsWhatIsExpected() throws IOException {
    List<String> argv = new ArrayList<>(List.of("python", "-"));
    expected.keySet().forEach(home -> argv.add(home.toString()));
    try (var script = getClass().getResourceAsStream("load.py")) {
      CommandResult result = inside.run(argv, script.readAllBytes(), Duration.ofMinutes(5));
      assertThat(result.status()).as(result.errors()).isZero();
    }
    var all = new SoftAssertions();
    for (var home : expected.entrySet()) {
      var loaded = new Properties();
      try (var in = Files.newInputStream(home.getKey().resolve("values.properties"))) {
        loaded.load(in);
      }
      Settings file = editorOf(home.getKey()).read();
      for (Setting setting : ALL) {
        all.assertThat(fromPython(loaded.getProperty(setting.key())))
            .as("%s written as %s", setting.key(), file.of(setting).inFile())
            .isEqualTo(home.getValue().apply(setting));
      }
    }
    all.assertAll();
  }

  private static SettingValue fromPython(String text) {
    return text.matches("True|False")
        ? new SettingValue.Flag(text.equals("True"))
        : new SettingValue.Amount(
            Double.parseDouble(text.replace("inf", "Infinity").replace("nan", "NaN")));
  }
}
