package wakeline.chat.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobRepliesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "[SILENT]",
        " [silent] no change",
        "Nothing new.\n\n[SILENT]\n",
        "NO_REPLY",
        "no reply"
      })
  void aRunWithNothingToReportIsSilent(String reply) {
    assertThat(JobReplies.isSilent(reply)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "Silent disks are failing.", "I could stay [SILENT], but the disk is full."})
  void aReportThatMentionsAMarkIsNot(String reply) {
    assertThat(JobReplies.isSilent(reply)).isFalse();
  }
}
