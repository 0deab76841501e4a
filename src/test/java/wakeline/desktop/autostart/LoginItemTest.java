package wakeline.desktop.autostart;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoginItemTest {
  private static final List<String> COMMAND = List.of("/opt/R&D <$5> 100%/wakeline", "--minimized");
  @TempDir Path home;

  @Test
  void anEntryIsOffUntilTurnedOnAndBelongsToOneCopyOfTheApp() throws IOException {
    List<Function<List<String>, LoginItem>> kinds =
        List.of(it -> new AutostartEntry(Map.of(), home, it), it -> new LaunchAgent(home, it));
    for (Function<List<String>, LoginItem> kind : kinds) {
      assertThat(kind.apply(COMMAND).isEnabled()).isFalse();
      kind.apply(COMMAND).setEnabled(true);
      assertThat(kind.apply(COMMAND).isEnabled()).isTrue();
      assertThat(kind.apply(List.of("/moved/wakeline", "--minimized")).isEnabled()).isFalse();
      kind.apply(COMMAND).setEnabled(false);
      assertThat(kind.apply(COMMAND).isEnabled()).isFalse();
    }
  }

  @Test
  void theDesktopsOwnSwitchIsReadBack() throws IOException {
    var item =
        new AutostartEntry(
            Map.of("XDG_CONFIG_HOME", home.resolve("xdg").toString()), home, COMMAND);
    item.setEnabled(true);
    Path entry = home.resolve("xdg/autostart/wakeline.desktop");
    assertThat(Files.readAllLines(entry))
        .contains("Exec=\"/opt/R&D <\\\\$5> 100%%/wakeline\" \"--minimized\"");

    Files.writeString(entry, "Hidden = true\n", StandardOpenOption.APPEND);
    assertThat(item.isEnabled()).isFalse();
    item.setEnabled(true);
    assertThat(item.isEnabled()).isTrue();
  }

  @Test
  void aLaunchAgentIsXmlThatHoldsTheCommand() throws Exception {
    new LaunchAgent(home, COMMAND).setEnabled(true);
    var arguments =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(home.resolve("Library/LaunchAgents/app.wakeline.login.plist").toFile())
            .getElementsByTagName("array")
            .item(0)
            .getChildNodes();
    assertThat(
            IntStream.range(0, arguments.getLength())
                .mapToObj(i -> arguments.item(i).getTextContent()))
        .isEqualTo(COMMAND);
  }

  @Test
  void theInstalledLauncherComesBeforeAJarAndLooseClassesHaveNoCommand() {
    var system = new Properties();
    system.setProperty("java.class.path", "classes" + File.pathSeparator + "library.jar");
    assertThat(LaunchCommand.command(system)).isEmpty();
    system.setProperty("java.class.path", "wakeline.jar");
    assertThat(LaunchCommand.command(system).orElseThrow())
        .endsWith("-jar", Path.of("wakeline.jar").toAbsolutePath().toString(), "--minimized");
    system.setProperty("jpackage.app-path", COMMAND.getFirst());
    assertThat(LaunchCommand.command(system)).hasValue(COMMAND);
  }
}
