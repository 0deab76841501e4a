package wakeline.ui.chat.transcript;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.ui.chat.line.LineStyle;
import wakeline.ui.chat.line.LineStyle.Kind;
import wakeline.ui.chat.line.Span;
import wakeline.ui.chat.line.StyledLine;

/** Renders the user's messages as they were typed, not as Markdown. */
final class UserMessageRenderer {
  /** Old Hermes stores a change of model as a user message, and may append the next prompt. */
  private static final Pattern MODEL_CHANGE =
      Pattern.compile("\\[System: (The active model[^\\n]*)]\\s*");

  private UserMessageRenderer() {}

  static List<StyledLine> sent(String text) {
    List<StyledLine> lines = new ArrayList<>();
    Matcher note = MODEL_CHANGE.matcher(text);
    while (note.lookingAt()) {
      lines.add(StyledLine.GAP);
      lines.addAll(StyledLine.plain(Kind.NOTE, note.group(1).split("(?<=\\.) ", 2)[0]));
      note.region(note.end(), text.length());
    }
    if (note.regionStart() < text.length()) {
      addHeadAndText(lines, Kind.USER_HEAD, "You", text.substring(note.regionStart()));
      lines.add(StyledLine.empty(LineStyle.of(Kind.USER_FOOT)));
    }
    return lines;
  }

  static List<StyledLine> unsent(OutboxMessage message) {
    List<StyledLine> lines = new ArrayList<>();
    State state = message.state();
    Kind head = state.needsUser() ? Kind.USER_ALERT : Kind.USER_HEAD;
    addHeadAndText(lines, head, "You  ·  " + label(state), message.text());
    for (Attachment file : message.attachments()) {
      lines.addAll(StyledLine.plain(Kind.USER, Attachment.label(file.name())));
    }
    lines.addAll(
        StyledLine.plain(Kind.USER_NOTE, (message.reason() + " " + caution(state)).strip()));
    if (state.isEditable()) {
      lines.add(StyledLine.of(LineStyle.of(Kind.ACTIONS), new Span.Actions(message)));
    }
    lines.add(StyledLine.empty(LineStyle.of(Kind.USER_FOOT)));
    return lines;
  }

  private static void addHeadAndText(
      List<StyledLine> lines, Kind head, String caption, String text) {
    lines.add(StyledLine.GAP);
    lines.addAll(StyledLine.plain(head, caption));
    lines.addAll(StyledLine.plain(Kind.USER, text.strip()));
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
