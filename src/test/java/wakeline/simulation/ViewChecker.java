package wakeline.simulation;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.chat.model.Entry;
import wakeline.chat.view.ChatView;
import wakeline.chat.view.RequestCard;
import wakeline.simulation.gateway.SimulatedGateway;
import wakeline.simulation.gateway.StoredChat;
import wakeline.simulation.gateway.TurnRecord;

/** Compares the screen with the gateway: the live text at every change, and the rest at the end. */
public record ViewChecker(SimulatedGateway gateway, DeliveryChecker deliveries, Excuses excuses) {
  public static final String ELISION = " […] ";

  /** A marked gap excuses wrong text only where the stream was taken away under a snapshot. */
  void checkLive(ChatView view) {
    if (view.running() == null) {
      return;
    }
    String text = replyIn(view.running());
    if (text.isEmpty()) {
      return;
    }
    if (text.contains(ELISION)) {
      excuses.record(Excuse.MARKED_GAP, view.id());
    }
    boolean stolen = view.running().gap() && storedAs(view.id()).anyMatch(chat -> chat.stolen);
    InvariantViolation.check(
        storedAs(view.id()).flatMap(chat -> chat.runs.stream()).anyMatch(run -> isPartOf(run, text))
            || excuses.excuse(stolen, Excuse.STOLEN_STREAM, view.id()),
        "the live text has a hole or a repeat",
        view.running());
    // Only a reply that starts with its turn's name can be told from every other reply.
    InvariantViolation.check(
        !text.startsWith("t")
            || view.history().stream()
                .noneMatch(row -> text(row).startsWith(text.substring(0, text.indexOf('.') + 1)))
            || deliveries.excuseIfUnchecked(view.id(), view.id()),
        "the running turn shows in the history too",
        view);
  }

  /** It must be how the turn began, except that text may be missing where that is marked. */
  private static boolean isPartOf(TurnRecord run, String text) {
    String[] pieces = text.split(Pattern.quote(ELISION), -1);
    if (run.streamed.indexOf(pieces[0]) != 0) {
      return false;
    }
    int at = 0;
    for (String piece : pieces) {
      at = run.streamed.indexOf(piece, at);
      if (at < 0) {
        return false;
      }
      at += piece.length();
    }
    return true;
  }

  void checkSettled(ChatView view) {
    InvariantViolation.check(
        view.running() == null
            && !view.loading()
            && view.outbox().isEmpty()
            && view.requests().stream().noneMatch(RequestCard::waits),
        "something still waits",
        view);
    List<StoredChat> stored = storedAs(view.id()).toList();
    InvariantViolation.check(stored.size() <= 1, "misdirected: one chat became several", view);
    stored.forEach(chat -> checkHistory(view, chat));
    InvariantViolation.check(
        !stored.isEmpty() || view.history().isEmpty(), "rows from nowhere", view);
  }

  /**
   * Later versions put a compaction's summary among rows that the app has already, so the divider
   * may be missing. Old Hermes serves no summarized rows, so the app has only those that it saw.
   */
  private void checkHistory(ChatView view, StoredChat chat) {
    List<StoredChat.Row> rows = chat.shownRows();
    List<Entry> entries = view.history();
    if (gateway.isOld() && rows.stream().anyMatch(StoredChat.Row::isSummary)) {
      entries = entries.stream().filter(it -> !marksLostRows(it)).toList();
      List<String> all = entries.stream().map(ViewChecker::text).toList();
      InvariantViolation.check(
          all.stream()
                  .allMatch(
                      it -> Collections.frequency(all, it) <= Collections.frequency(chat.said, it))
              || excuses.excuse(chat.revision > 1, Excuse.REPEATED_COPY, view.id()),
          "the transcript repeats a row",
          all);
      int summary = rows.stream().map(StoredChat.Row::isSummary).toList().lastIndexOf(true);
      rows = rows.subList(summary, rows.size());
      entries = entries.subList(all.indexOf(rows.getFirst().text()) + 1, all.size());
    }
    List<String> theirs =
        rows.stream().filter(row -> !row.isSummary()).map(StoredChat.Row::text).toList();
    List<String> ours =
        entries.stream()
            .filter(it -> !(it instanceof Entry.Compaction))
            .map(ViewChecker::text)
            .toList();
    InvariantViolation.check(
        ours.equals(theirs), "the transcript is not the gateway's " + theirs, ours);
  }

  public static boolean marksLostRows(Entry entry) {
    return entry instanceof Entry.Note(String text) && text.startsWith("Messages may be missing");
  }

  void checkMessages() {
    for (TrackedMessage message : deliveries.messages()) {
      InvariantViolation.check(
          message.discarded
              || message.admissions() > 0
              || (message.everAccepted && deliveries.excuseIfUnchecked(message.chatId, message)),
          "lost",
          message);
    }
    for (StoredChat chat : gateway.chats) {
      InvariantViolation.check(
          deliveries.sendersOf(chat).distinct().count() <= 1, "misdirected", chat.rows);
    }
  }

  /**
   * Returns how many commands ran that the user had not approved. An old approval names no command,
   * so an Allow that a cut holds back lands on the next one if it gets there before the app does.
   * No other cause is tolerated.
   */
  long countUnseenApprovals(Set<String> approved) {
    List<SimulatedGateway.Consent> unseen =
        gateway.consents.stream().filter(it -> !approved.contains(it.command())).toList();
    for (SimulatedGateway.Consent consent : unseen) {
      InvariantViolation.check(
          excuses.excuse(
              gateway.isOld() && consent.socket().wasCut(), Excuse.UNSEEN_APPROVAL, consent),
          "approved unseen",
          consent.command());
    }
    return unseen.size();
  }

  private Stream<StoredChat> storedAs(String chatId) {
    return gateway.chats.stream()
        .filter(chat -> deliveries.sendersOf(chat).anyMatch(chatId::equals));
  }

  public static String replyIn(ChatView.Running running) {
    return running.entries().stream()
        .filter(Entry.Reply.class::isInstance)
        .map(ViewChecker::text)
        .collect(Collectors.joining());
  }

  public static String text(Entry entry) {
    return switch (entry) {
      case Entry.Prompt(String text, _) -> text;
      case Entry.Note(String text) -> text;
      case Entry.Reply(String text) -> text;
      case Entry.Notice notice -> notice.text();
      case Entry.Compaction(String summary) -> summary;
      case Entry.Reasoning _, Entry.Gap _ -> "";
      case Entry.Tool tool -> tool.detail();
    };
  }
}
