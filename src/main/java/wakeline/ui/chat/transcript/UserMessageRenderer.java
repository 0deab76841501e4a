package wakeline.ui.chat.transcript;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.Entry;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.ui.chat.line.LineStyle;
import wakeline.ui.chat.line.LineStyle.Kind;
import wakeline.ui.chat.line.Span;
import wakeline.ui.chat.line.StyledLine;

/** Renders the user's messages as they were typed, not as Markdown. */
final class UserMessageRenderer {
  private static final StyledLine FOOT = StyledLine.empty(LineStyle.of(Kind.USER_FOOT));

  private UserMessageRenderer() {}

  static PartContent sent(Entry.Prompt prompt, Instant at) {
    List<StyledLine> foot = new ArrayList<>(thumbnails(prompt.attachments()));
    foot.add(FOOT);
    return new PartContent(
        List.of(MessageHeads.of(Kind.USER_HEAD, "You", at)),
        Kind.USER,
        prompt.text().strip(),
        foot);
  }

  private static List<StyledLine> thumbnails(List<Attachment> files) {
    List<Span> pictures =
        files.stream().filter(Attachment::isImage).<Span>map(Span.Thumbnail::new).toList();
    return pictures.isEmpty()
        ? List.of()
        : List.of(new StyledLine(LineStyle.of(Kind.THUMBNAILS), pictures, false));
  }

  static PartContent unsent(ConversationPart.Unsent unsent) {
    OutboxMessage message = unsent.message();
    State state = message.state();
    String caption =
        "You  ·  "
            + label(state)
            + (unsent.waitsFor().isEmpty() ? "" : "  ·  " + unsent.waitsFor());
    List<StyledLine> head =
        StyledLine.plain(state.needsUser() ? Kind.USER_ALERT : Kind.USER_HEAD, caption);
    List<StyledLine> foot = new ArrayList<>();
    for (Attachment file : message.attachments()) {
      foot.addAll(StyledLine.plain(Kind.USER, Attachment.label(file.name())));
    }
    foot.addAll(thumbnails(message.attachments()));
    foot.addAll(
        StyledLine.plain(Kind.USER_NOTE, (message.reason() + " " + caution(state)).strip()));
    if (state.isEditable()) {
      foot.add(StyledLine.of(LineStyle.of(Kind.ACTIONS), new Span.Actions(message)));
    }
    foot.add(FOOT);
    return new PartContent(head, Kind.USER, message.text().strip(), foot);
  }

  private static String label(State state) {
    return switch (state) {
      case WAITING -> "Waiting to send";
      case HELD -> "On hold";
      case SENDING -> "Sending";
      case ACCEPTED -> "Accepted";
      case UNCONFIRMED -> "Unconfirmed";
      case CUT_OFF -> "Cut off";
      case REFUSED -> "Refused";
    };
  }

  private static String caution(State state) {
    return switch (state) {
      case UNCONFIRMED -> "It can still arrive until the gateway has heard your decision.";
      case CUT_OFF ->
          "Hermes may join it to your next message, so later ones wait for your decision.";
      case REFUSED -> "Later messages wait until you send this one again or discard it.";
      case WAITING, HELD, SENDING, ACCEPTED -> "";
    };
  }
}
