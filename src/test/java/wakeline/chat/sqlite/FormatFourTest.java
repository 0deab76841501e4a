package wakeline.chat.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import wakeline.chat.model.ChatOrigin;
import wakeline.chat.model.ListedChat;
import wakeline.connection.saved.SavedConnectionStore;
import wakeline.inbox.InboxItem;
import wakeline.inbox.InboxStore;
import wakeline.inbox.SqliteInboxStore;

/**
 * The fixture is what format 4 put on disk, and is never regenerated. It holds all that the format
 * 3 fixture holds, and for its second connection an inbox, a pause and a row of the list.
 */
class FormatFourTest extends FormatThreeTest {
  static final ListedChat RUN =
      new ListedChat(
          "tip",
          "root",
          "Feed",
          new ChatOrigin(ChatOrigin.Kind.JOB, "cron", "feed"),
          OpenStore.NOON,
          4,
          ListedChat.Pin.LOCAL,
          ListedChat.State.ARCHIVED);
  static final List<InboxStore.Stored> INBOX =
      List.of(
          new InboxStore.Stored(
              new InboxItem(
                  "request",
                  InboxItem.Kind.APPROVAL,
                  OpenStore.NOON,
                  new InboxItem.Summary(InboxItem.Level.WARN, "Approval needed", "rm -rf ü"),
                  Optional.of(new InboxItem.ChatLink("allowed", "Clean up")),
                  Optional.of(OpenStore.NOON.plusSeconds(60)),
                  Optional.empty()),
              false),
          new InboxStore.Stored(
              new InboxItem(
                  "job-failure 1",
                  InboxItem.Kind.JOB,
                  OpenStore.NOON.plusSeconds(1),
                  new InboxItem.Summary(InboxItem.Level.BAD, "A job failed", ""),
                  Optional.empty()),
              true));

  @Override
  String fixture() {
    return "format-4.db";
  }

  @Override
  int format() {
    return 4;
  }

  @Test
  void theInboxThePauseAndTheListOpenWhole() throws IOException {
    assertThat(inbox()).isEqualTo(INBOX);
    assertThat(new SavedConnectionStore(open.database()).pausedIds()).contains("work");
    assertThat(work(ADDRESS_VERSION).load().listing()).containsExactly(RUN);
  }

  @Test
  void deletingAChatTakesItsTextOutOfTheInbox() throws IOException {
    OpenStore.<String>committed(
        done -> work(ADDRESS_VERSION).store().deleteChat(ALLOWED.id(), done));

    assertThat(inbox()).containsExactly(INBOX.getLast());
  }

  private List<InboxStore.Stored> inbox() throws IOException {
    return OpenStore.committed(new SqliteInboxStore(open.database(), "work")::load);
  }
}
