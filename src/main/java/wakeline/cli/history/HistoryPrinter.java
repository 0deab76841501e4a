package wakeline.cli.history;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistoryRow;
import wakeline.cli.common.Terminal;
import wakeline.io.UntrustedText;

/** Prints a chat's rows as text or as JSON lines. The model's reasoning is left out. */
record HistoryPrinter(Terminal terminal, boolean json) {
  void print(HistoryRow row) {
    switch (row.entry()) {
      case Entry.Prompt(String text, _) -> print(row, "user", "", text);
      case Entry.Reply(String text) -> print(row, "assistant", "", text);
      case Entry.Tool tool ->
          print(row, "tool", tool.name(), tool.result().isEmpty() ? tool.detail() : tool.result());
      case Entry.Note(String text) -> print(row, "notice", "", text);
      case Entry.Notice(String title, String text) -> print(row, "notice", title, text);
      case Entry.Compaction(String summary) -> print(row, "notice", "Compacted", summary);
      case Entry.Gap _ -> print(row, "notice", "", "Some messages here could not be fetched.");
      case Entry.Reasoning _ -> {}
    }
  }

  private void print(HistoryRow row, String role, String name, String text) {
    String at =
        row.at().equals(Instant.EPOCH) ? null : row.at().truncatedTo(ChronoUnit.SECONDS).toString();
    if (json) {
      ObjectNode line =
          JsonNodeFactory.instance.objectNode().put("role", role).put("text", text).put("at", at);
      terminal.print((name.isEmpty() ? line : line.put("name", name)).toString());
    } else {
      String heading = role + (name.isEmpty() ? "" : ": " + name) + (at == null ? "" : ", " + at);
      terminal.print("[" + UntrustedText.oneLine(heading) + "]");
      terminal.print(UntrustedText.withoutControls(text.strip()));
      terminal.print("");
    }
  }
}
