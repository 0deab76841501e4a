package wakeline.ui.chat.list;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import wakeline.chat.model.ListedChat;
import wakeline.chat.view.ChatListState;

class ListEntryTest {
  private static final ZonedDateTime NOW =
      ZonedDateTime.parse("2026-03-02T00:30+09:00[Asia/Tokyo]");

  @Test
  void pinnedChatsComeFirstAndTheRestAreGroupedByTheUsersOwnDays() {
    List<ChatListState.Row> rows =
        List.of(
            row("ahead", -30, false),
            row("now", 0, false),
            row("last night", 1, false),
            row("pinned", 2, true),
            row("noon", 12, false),
            row("friday", 60, false),
            row("old", 2_000, false));

    assertThat(ListEntry.group(rows, NOW))
        .map(
            entry ->
                entry instanceof ListEntry.Heading(String text)
                    ? "# " + text
                    : ((ListEntry.ChatEntry) entry).row().id())
        .containsExactly(
            "# Pinned",
            "pinned",
            "# Today",
            "ahead",
            "now",
            "# Yesterday",
            "last night",
            "noon",
            "# Friday 27 February",
            "friday",
            "# 8 December 2025",
            "old");
  }

  static ChatListState.Row row(String id, int hoursAgo, boolean pinned) {
    Instant at = NOW.minusHours(hoursAgo).toInstant();
    ListedChat listed =
        new ListedChat(id, id, at).with(pinned ? ListedChat.Pin.LOCAL : ListedChat.Pin.NONE);
    return new ChatListState.Row(
        id, id, at, ChatListState.Activity.IDLE, 0, false, false, Optional.of(listed));
  }
}
