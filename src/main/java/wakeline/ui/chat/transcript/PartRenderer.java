package wakeline.ui.chat.transcript;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import wakeline.chat.model.BackgroundTask;
import wakeline.chat.model.Entry;
import wakeline.ui.chat.line.LineStyle;
import wakeline.ui.chat.line.LineStyle.Kind;
import wakeline.ui.chat.line.Span;
import wakeline.ui.chat.line.StyledLine;
import wakeline.ui.chat.markdown.MarkdownRenderer;
import wakeline.ui.chat.transcript.ConversationPart.Missing;
import wakeline.ui.chat.transcript.ConversationPart.Note;
import wakeline.ui.chat.transcript.ConversationPart.Phase;
import wakeline.ui.chat.transcript.ConversationPart.Recorded;
import wakeline.ui.chat.transcript.ConversationPart.Unsent;
import wakeline.ui.chat.transcript.TranscriptDocument.Section;

/** Turns one chat's parts into sections of lines, and keeps those that are in the document. */
final class PartRenderer {
  private record Input(ConversationPart part, boolean opensReply, boolean open) {}

  private record Cached(Input input, RenderedPart part) {}

  private final Map<Integer, Cached> cache = new HashMap<>();

  /** Holds only the cards that the user has opened or folded. */
  private final Map<Integer, Boolean> openCards = new HashMap<>();

  private final MarkdownRenderer streamingReply = new MarkdownRenderer();
  private Conversation chat;

  PartRenderer(Conversation chat) {
    this.chat = chat;
  }

  /** Moves on to a later state of the chat, in which parts may have new positions. */
  void update(Conversation next, IntUnaryOperator newPosition) {
    chat = next;
    Map<Integer, Boolean> before = Map.copyOf(openCards);
    openCards.clear();
    before.forEach((position, open) -> openCards.put(newPosition.applyAsInt(position), open));
  }

  void setOpen(int position, boolean open) {
    openCards.put(position, open);
  }

  /** Returns this section, or the nearest one that exists. The chat must not be empty. */
  Section nearest(SectionId id) {
    int position = Math.clamp(id.position(), chat.first(), chat.end() - 1);
    RenderedPart part = partAt(position);
    int index = position < id.position() ? part.count() : id.index();
    index = position > id.position() ? 0 : Math.min(index, part.count() - 1);
    return new Section(new SectionId(position, index), part.count(), part.lines(index));
  }

  Optional<SectionId> before(SectionId id) {
    if (id.index() > 0) {
      return Optional.of(new SectionId(id.position(), id.index() - 1));
    }
    int position = id.position() - 1;
    return position < chat.first()
        ? Optional.empty()
        : Optional.of(new SectionId(position, partAt(position).count() - 1));
  }

  Optional<SectionId> after(SectionId id) {
    if (id.index() + 1 < partAt(id.position()).count()) {
      return Optional.of(new SectionId(id.position(), id.index() + 1));
    }
    int position = id.position() + 1;
    return position < chat.end() ? Optional.of(new SectionId(position, 0)) : Optional.empty();
  }

  /** Returns the part at a position, which must exist. */
  RenderedPart partAt(int position) {
    ConversationPart part = chat.at(position);
    Phase phase = part instanceof Recorded recorded ? recorded.phase() : Phase.PAST;
    boolean open = openCards.getOrDefault(position, phase == Phase.CURRENT);
    var input = new Input(part, chat.opensReply(position), open);
    Cached cached = cache.get(position);
    if (cached != null && cached.input().equals(input)) {
      return cached.part();
    }
    PartContent content = content(position, input).below(leadIn(input));
    var rendered =
        new RenderedPart(
            content,
            cached == null ? null : cached.part(),
            phase == Phase.GROWING && content.isMarkdown() ? streamingReply : null);
    cache.put(position, new Cached(input, rendered));
    return rendered;
  }

  /** Forgets the lines outside the document. A part next to it stays split, since that is slow. */
  void retain(TranscriptDocument document) {
    cache.keySet().removeIf(position -> !document.isAtOrNextTo(position));
    cache.forEach(
        (position, cached) ->
            cached.part().retain(index -> document.contains(new SectionId(position, index))));
  }

  private static List<StyledLine> leadIn(Input input) {
    if (input.opensReply()) {
      Instant at = input.part() instanceof Recorded recorded ? recorded.at() : Instant.EPOCH;
      return List.of(StyledLine.GAP, MessageHeads.of(Kind.AGENT_HEAD, "Hermes", at));
    }
    return List.of(
        input.part().isFromAgent() ? StyledLine.empty(LineStyle.of(Kind.BREAK)) : StyledLine.GAP);
  }

  private static PartContent content(int position, Input input) {
    return switch (input.part()) {
      case Unsent unsent -> UserMessageRenderer.unsent(unsent);
      case ConversationPart.Tasks(List<BackgroundTask> tasks) ->
          PartContent.ofLines(taskLines(tasks));
      case Note note -> PartContent.ofText(note.kind(), note.source());
      case Missing(_, String status) ->
          PartContent.ofLines(List.of(line(Kind.MISSING, new Span.Divider(status))));
      case Recorded recorded ->
          entryContent(recorded, new CardRenderer(position, input.open(), recorded.phase()));
    };
  }

  private static PartContent entryContent(Recorded recorded, CardRenderer cards) {
    return switch (recorded.entry()) {
      case Entry.Prompt prompt -> UserMessageRenderer.sent(prompt, recorded.at());
      // Stripping the end too would copy the whole reply for most tokens.
      case Entry.Reply(String text) ->
          PartContent.ofReply(
              text.stripLeading(),
              Optional.of(recorded.at()).filter(_ -> recorded.phase() != Phase.GROWING));
      case Entry.Note(String text) -> PartContent.ofText(Kind.NOTE, text.strip());
      case Entry.Reasoning thought -> cards.reasoning(thought);
      case Entry.Tool tool ->
          PartContent.ofLines(taskLines(recorded.tasks())).below(cards.tool(tool, recorded.at()));
      case Entry.Notice(String title, String text) -> cards.notice(title, text);
      case Entry.Compaction(String summary) -> compaction(summary, cards);
      case Entry.Gap _ -> throw new IllegalArgumentException("A gap is a Missing part.");
    };
  }

  private static List<StyledLine> taskLines(List<BackgroundTask> tasks) {
    return tasks.stream().map(task -> line(Kind.TASK, new Span.Task(task))).toList();
  }

  private static PartContent compaction(String summary, CardRenderer cards) {
    var divider = new Span.Divider("Compressed: the model has only a summary of what is above");
    List<StyledLine> lines = List.of(line(Kind.DIVIDER, divider));
    return summary.isBlank()
        ? PartContent.ofLines(lines)
        : cards.notice("Summary", summary).below(lines);
  }

  private static StyledLine line(Kind kind, Span span) {
    return StyledLine.of(LineStyle.of(kind), span);
  }
}
