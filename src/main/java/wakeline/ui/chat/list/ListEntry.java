package wakeline.ui.chat.list;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import wakeline.chat.view.ChatListState.Row;

/** One line of the chat list: a heading or a chat. */
public sealed interface ListEntry {

  record Heading(String text) implements ListEntry {}

  record ChatEntry(Row row) implements ListEntry {}

  /** Takes rows with the newest first, and groups them by day below the pinned ones. */
  static List<ListEntry> group(List<Row> rows, ZonedDateTime now) {
    List<ListEntry> entries = new ArrayList<>();
    List<ChatEntry> pinned = rows.stream().filter(Row::isPinned).map(ChatEntry::new).toList();
    if (!pinned.isEmpty()) {
      entries.add(new Heading("Pinned"));
      entries.addAll(pinned);
    }
    LocalDate today = now.toLocalDate();
    Instant dayBegan = Instant.MAX;
    for (Row row : rows) {
      if (row.isPinned()) {
        continue;
      }
      if (row.activeAt().isBefore(dayBegan)) {
        // The gateway's clock may be ahead of this one.
        LocalDate day =
            row.activeAt().isAfter(now.toInstant())
                ? today
                : LocalDate.ofInstant(row.activeAt(), now.getZone());
        dayBegan = day.atStartOfDay(now.getZone()).toInstant();
        entries.add(new Heading(dayName(day, today)));
      }
      entries.add(new ChatEntry(row));
    }
    return entries;
  }

  private static String dayName(LocalDate day, LocalDate today) {
    if (day.equals(today)) {
      return "Today";
    }
    if (day.equals(today.minusDays(1))) {
      return "Yesterday";
    }
    return day.format(
        DateTimeFormatter.ofPattern(
            day.getYear() == today.getYear() ? "EEEE d MMMM" : "d MMMM uuuu", Locale.ENGLISH));
  }
}
