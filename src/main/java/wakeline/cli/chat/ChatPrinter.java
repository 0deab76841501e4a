package wakeline.cli.chat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.cli.common.Terminal;
import wakeline.io.UntrustedText;
import wakeline.link.LinkStatus;

/** Prints the replies or JSON lines of {@code chat} on stdout, and all remarks on stderr. */
record ChatPrinter(Terminal terminal, boolean json) {
  void link(LinkStatus status) {
    ObjectNode event = event("link").put("state", lowerCaseName(status.state()));
    if (status.failure() != null) {
      event.put("reason", status.failure().message());
    }
    if (status.reconnecting() != null) {
      event
          .put("type", "gateway.reconnecting")
          .put("attempt", status.reconnecting().attempt())
          .put("delay_ms", status.reconnecting().delay().toMillis());
    }
    emit(event);
  }

  void delivery(String chatId, OutboxMessage message) {
    emit(
        delivery(chatId, message.text(), message.state(), message.reason())
            .put("id", message.id()));
    warnIfStuck("Message", message);
  }

  /** Standard output is for this run's own messages, so this one is reported only on stderr. */
  void earlierDelivery(OutboxMessage message) {
    warnIfStuck("An earlier run's message is", message);
  }

  void earlierReply(TurnResult result) {
    warn(
        result.ending() == TurnEnding.ANSWERED
            ? "An earlier run's message was answered. The reply is in that run's chat."
            : "The turn of an earlier run's message ended without an answer.");
  }

  void heldBack(OutboxMessage.State earlier) {
    warn(
        "An earlier run's message in this chat is %s, and holds back later ones. Send or discard it in the window."
            .formatted(earlier.key()));
  }

  void otherTurnEnded() {
    warn("A turn that this run did not start has ended in the chat. `wakeline history` prints it.");
  }

  private void warnIfStuck(String subject, OutboxMessage message) {
    if (message.state().needsUser()) {
      warn(
          subject
              + " "
              + message.state().key()
              + ": "
              + message.reason()
              + " It is kept, and the window shows it when it next opens this connection.");
    }
  }

  /** Reports a line that never reached the outbox. */
  void refusedLine(String chatId, InputLines.Line line, String reason) {
    emit(delivery(chatId, line.text(), OutboxMessage.State.REFUSED, reason));
    warn("Line " + line.number() + " was not sent. " + reason + " No later line is sent.");
  }

  void reply(String chatId, TurnResult result) {
    boolean failed = result.ending() == TurnEnding.FAILED;
    String problem = result.problem().isEmpty() ? "The gateway gave no reason." : result.problem();
    emit(
        event("reply")
            .put("text", failed && result.reply().isEmpty() ? problem : result.reply())
            .put("status", lowerCaseName(result.ending()))
            .put("chat", chatId));
    if (!json && !result.reply().isEmpty()) {
      terminal.print(UntrustedText.withoutControls(result.reply()));
    }
    warnIfAny(
        switch (result.ending()) {
          case ANSWERED -> "";
          case STOPPED -> "The turn was stopped.";
          case FAILED, CUT_OFF -> "The turn failed. " + problem;
          case UNKNOWN ->
              "The gateway has no record of how the turn ended, so the reply may be incomplete.";
        });
  }

  void declined(String chatId, String message) {
    emit(event("request").put("text", message).put("chat", chatId));
    warn(message);
  }

  /** Returns whether standard output has failed, as on a full disk, and warns if it has. */
  boolean lostOutput() {
    boolean lost = terminal.out().checkError();
    if (lost) {
      warn("Standard output could not be written. The replies are on the gateway.");
    }
    return lost;
  }

  void warnIfAny(String problem) {
    if (!problem.isEmpty()) {
      warn(problem);
    }
  }

  void warn(String message) {
    terminal.warn(UntrustedText.withoutControls(message));
  }

  private static ObjectNode delivery(
      String chatId, String text, OutboxMessage.State state, String reason) {
    ObjectNode event =
        event("delivery").put("text", text).put("state", state.key()).put("chat", chatId);
    return reason.isEmpty() ? event : event.put("reason", reason);
  }

  private static ObjectNode event(String name) {
    return JsonNodeFactory.instance.objectNode().put("event", name);
  }

  private void emit(ObjectNode event) {
    if (json) {
      terminal.print(event.toString());
    }
  }

  private static String lowerCaseName(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
