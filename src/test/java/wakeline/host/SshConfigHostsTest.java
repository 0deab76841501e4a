package wakeline.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SshConfigHostsTest {
  @TempDir private Path home;

  private void write(String name, String text) throws IOException {
    Path file = home.resolve(".ssh").resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  @Test
  void namesAreListedAndPatternsAreNot() throws IOException {
    write(
        "config",
        "\uFEFFHost box pi # both\r\n  HostName 10.0.0.2\r\n#Host old\r\n\thost=\"büro\" *.lan !gate -oProxyCommand\r\nHost box");
    assertThat(SshConfigHosts.in(home)).containsExactly("box", "pi", "büro");
  }

  @Test
  void includedFilesAreReadOnce() throws IOException {
    write("config", "Include config.d/* ~/.ssh/config missing/[\nHost last");
    write("config.d/a", "Host first\nInclude config");
    assertThat(SshConfigHosts.in(home)).containsExactly("first", "last");
  }

  @Test
  void noConfigGivesNoHosts() {
    assertThat(SshConfigHosts.in(home)).isEmpty();
  }
}
