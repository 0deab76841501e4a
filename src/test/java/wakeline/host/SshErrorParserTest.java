package wakeline.host;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import wakeline.io.OperatingSystem;

class SshErrorParserTest {
  @Test
  void theAdviceForARefusedKeyNamesNoProgramThatWindowsLacks() {
    assertThat(explain(OperatingSystem.WINDOWS, "me@box: Permission denied (publickey)."))
        .contains("~/.ssh/authorized_keys")
        .doesNotContain("ssh-copy-id");
  }

  @Test
  void onlyMacOsIsToldOfItsLocalNetworkSetting() {
    String line = "ssh: connect to host box port 22: No route to host";

    assertThat(explain(OperatingSystem.MAC, line)).contains("Privacy & Security › Local Network");
    assertThat(explain(OperatingSystem.LINUX, line))
        .isEqualTo("There is no network route to the SSH host box.");
  }

  private static String explain(OperatingSystem os, String line) {
    var parser = new SshErrorParser(SshTarget.parse("me@box"), 9119, os);
    parser.add(line);
    return parser.failure().message();
  }
}
