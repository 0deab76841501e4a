package wakeline.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SshTargetTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          My_Box                    | My_Box
          ' me@box.example '        | me@box.example
          ssh me@box                | me@box
          ssh                       | ssh
          SSH://me@box:2222/        | ssh://me@box:2222
          box:2222                  | ssh://box:2222
          me@corp.example@box       | me@corp.example@box
          me@fd7a::1                | me@fd7a::1
          [fd7a::1]                 | fd7a::1
          ssh://[fe80::1%en0]:22    | ssh://[fe80::1%en0]:22
          """)
  void readsWhatPeopleType(String typed, String canonical) {
    assertThat(SshTarget.parse(typed)).hasToString(canonical).isEqualTo(SshTarget.parse(canonical));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "me@",
        "@box",
        "-v",
        "-oPort=1",
        "-l@box",
        "me@-box",
        "[-box]",
        "box -p 22",
        "a;b",
        "$(id)@box",
        "a\nb",
        "box:0",
        "box:65536",
        "box:/path",
        "http://box",
        "me:hunter2@box"
      })
  void refusesAnythingElse(String typed) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SshTarget.parse(typed))
        .withMessageContaining("SSH")
        .withMessageNotContaining("hunter2");
  }

  @Test
  void aCommandHasNoDoubleQuoteOrLineBreakForWindowsToLose() {
    assertThat(SshTarget.parse("box").command(List.of("sh", "-c", "echo \"$1\"\nexit")))
        .noneMatch(word -> word.contains("\"") || word.contains("\n"));
  }

  @Test
  void onlyWhatWasTypedOverridesTheConfig() {
    assertThat(SshTarget.parse("ssh://me@box:2222").command(List.of("id")))
        .containsSequence("-l", "me", "-p", "2222", "--", "box");
    assertThat(SshTarget.parse("box").command(List.of("id"))).doesNotContain("-l", "-p", "-F");
  }
}
