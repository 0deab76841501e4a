package wakeline.ui.chat.transcript;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import wakeline.chat.model.Entry;
import wakeline.ui.chat.line.LineStyle;
import wakeline.ui.chat.line.LineStyle.Kind;
import wakeline.ui.chat.line.StyledLine;
import wakeline.ui.chat.markdown.MarkdownRenderer;
import wakeline.ui.chat.transcript.ConversationPart.Note;
import wakeline.ui.chat.transcript.ConversationPart.Phase;
import wakeline.ui.chat.transcript.ConversationPart.Recorded;
import wakeline.ui.chat.transcript.ConversationPart.Unsent;

/** Turns one chat's parts into lines. An unchanged part keeps the same list instance. */
final class PartRenderer {
  private record Input(ConversationPart part, boolean opensReply, boolean open) {}

  private record Rendered(Input input, List<StyledLine> lines) {}

  private final Map<Integer, Rendered> cache = new HashMap<>();

  /** Holds only the cards that the user has opened or folded. */
  private final Map<Integer, Boolean> openCards = new HashMap<>();

  private final MarkdownRenderer streamingReply = new MarkdownRenderer();

  void setOpen(int position, boolean open) {
    openCards.put(position, open);
  }

  /** Returns the lines of each part in the window, and forgets the parts outside it. */
  List<List<StyledLine>> render(Conversation chat, HistoryWindow window) {
    cache.keySet().removeIf(position -> !window.contains(position));
    List<List<StyledLine>> parts = new ArrayList<>();
    for (int position = window.from(); position < window.to(); position++) {
      ConversationPart part = chat.at(position);
      boolean current = part instanceof Recorded recorded && recorded.phase() == Phase.CURRENT;
      var input =
          new Input(part, chat.opensReply(position), openCards.getOrDefault(position, current));
      Rendered rendered = cache.get(position);
      if (rendered == null || !rendered.input().equals(input)) {
        rendered = new Rendered(input, lines(position, input));
        cache.put(position, rendered);
      }
      parts.add(rendered.lines());
    }
    return parts;
  }

  /** Returns at least one line, so that every position can be scrolled to. */
  private List<StyledLine> lines(int position, Input input) {
    List<StyledLine> lines = new ArrayList<>();
    if (input.opensReply()) {
      lines.add(StyledLine.GAP);
      lines.addAll(StyledLine.plain(Kind.AGENT_HEAD, "Hermes"));
    } else if (input.part().isFromAgent()) {
      lines.add(StyledLine.empty(LineStyle.of(Kind.BREAK)));
    }
    lines.addAll(
        switch (input.part()) {
          case Unsent unsent -> UserMessageRenderer.unsent(unsent.message());
          case Note note -> StyledLine.plain(note.kind(), note.source());
          case Recorded recorded ->
              entryLines(recorded, new CardRenderer(position, input.open(), recorded.phase()));
        });
    return lines.isEmpty() ? List.of(StyledLine.GAP) : lines;
  }

  private List<StyledLine> entryLines(Recorded recorded, CardRenderer cards) {
    return switch (recorded.entry()) {
      case Entry.Prompt(String text) -> UserMessageRenderer.sent(text);
      case Entry.Reply _ when recorded.phase() == Phase.GROWING ->
          streamingReply.renderPartial(recorded.source());
      case Entry.Reply _ -> MarkdownRenderer.renderFinished(recorded.source());
      case Entry.Note(String text) -> StyledLine.plain(Kind.NOTE, text.strip());
      case Entry.Notice notice -> StyledLine.plain(Kind.NOTE, notice.title());
      case Entry.Compaction _ -> StyledLine.plain(Kind.NOTE, "The chat was compacted here.");
      case Entry.Gap _ -> StyledLine.plain(Kind.NOTE, "Earlier messages are not loaded.");
      case Entry.Reasoning thought -> cards.reasoning(thought);
      case Entry.Tool tool -> cards.tool(tool);
    };
  }
}
