package wakeline.chat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.LostCall;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.RewindTarget;
import wakeline.chat.outbox.DeliveryInput;
import wakeline.chat.outbox.LostCallTracker;
import wakeline.chat.port.ChatContext;
import wakeline.chat.port.HistoryEditor;
import wakeline.link.CallResult;
import wakeline.store.StoreResult;

/**
 * Removes the last turns of one chat, and then runs a message in their place if there is one.
 *
 * <ol>
 *   <li>The message is saved first, on hold. After a crash it is therefore neither lost nor sent at
 *       the end of a chat that was not rewound.
 *   <li>Each decision is taken from the gateway's history, read after the last call. A call is made
 *       only while that history ends as the user saw it.
 *   <li>A call whose answer was lost is blocked before the history is trusted, since a count that
 *       arrived late would remove other turns. Only then can it be made again.
 * </ol>
 */
final class Rewinder {
  private static final String ON_HOLD =
      "This was to replace an earlier message. If you send it from here, it goes at the end of the chat.";
  private static final Duration MAX_AGE = Duration.ofHours(1);
  private static final int MAX_TRIES_ON_ONE_SOCKET = 3;

  /**
   * What the user has asked for.
   *
   * @param target finds the prompt in the chat's rows
   * @param keepsText whether the message is worth keeping if the prompt stays, because it says
   *     something new
   */
  record Request(
      Function<List<HistoryRow>, Optional<RewindTarget>> target,
      Optional<OutboxMessage> replacement,
      boolean keepsText,
      Consumer<CallResult<Boolean>> done) {}

  /** The state of one request. */
  private static final class Rewind {
    final Request request;
    final Instant askedAt;
    @Nullable RewindTarget target;

    /** The rows from the one before the prompt, as they were before the first call. */
    List<Long> seenIds = List.of();

    boolean waiting = true;
    boolean mayHaveActed;
    int tries;

    Rewind(Request request, Instant askedAt) {
      this.request = request;
      this.askedAt = askedAt;
    }
  }

  private final ChatContext context;
  private final Chat chat;
  private final LostCallTracker lostCalls;
  private @Nullable Rewind rewind;

  Rewinder(ChatContext context, Chat chat, LostCallTracker lostCalls) {
    this.context = context;
    this.chat = chat;
    this.lostCalls = lostCalls;
  }

  boolean isActive() {
    return rewind != null;
  }

  /**
   * Returns a message as it is shown. The hold of a replacement needs no decision from the user.
   */
  OutboxMessage asShown(OutboxMessage message) {
    return rewind != null
            && isReplacement(rewind, message)
            && message.state() == OutboxMessage.State.HELD
        ? message.withState(OutboxMessage.State.WAITING, "")
        : message;
  }

  /**
   * Starts a request, and reports once its message is on disk. If that fails, nothing else is
   * reported.
   */
  void start(Request request, Consumer<StoreResult<?>> onSaved) {
    var started = new Rewind(request, context.loop().wall());
    rewind = started;
    Consumer<StoreResult<?>> proceed =
        result -> {
          started.waiting = false;
          rewind = result instanceof StoreResult.Ok ? started : null;
          chat.sync().refresh();
          chat.reply(onSaved, result);
        };
    request
        .replacement()
        .ifPresentOrElse(
            message ->
                chat.send(
                    message.withState(OutboxMessage.State.HELD, ON_HOLD), "", proceed::accept),
            () -> proceed.accept(new StoreResult.Ok<>(true)));
  }

  void linkChanged() {
    if (rewind != null) {
      rewind.tries = 0;
    }
  }

  /** Ends the request, because the chat cannot be attached. */
  void abandon(String reason) {
    if (rewind != null && !rewind.waiting) {
      fail(rewind, reason);
    }
  }

  /** Takes the next step. The chat must be up to date. */
  void review() {
    Rewind current = rewind;
    if (current == null || current.waiting) {
      return;
    }
    List<HistoryRow> rows = chat.cache().history().rows();
    RewindTarget target = current.target == null ? locate(current, rows) : current.target;
    if (target == null) {
      return;
    }
    Optional<RewindTarget> remaining = target.in(rows);
    if (current.mayHaveActed && rows.stream().noneMatch(row -> row.id() == target.promptId())) {
      onGone(current, rows);
    } else if (!lostCalls.isPending()) {
      // An earlier call may have removed some of the turns, but nothing may have been added.
      boolean asSeen =
          current.mayHaveActed
              ? current.seenIds.contains(History.lastId(rows))
              : History.lastId(rows) == target.lastRowId();
      if (remaining.isEmpty() || !asSeen || chat.sync().isRunning()) {
        fail(current, HistoryEditor.MOVED_ON);
      } else {
        tryCall(current, remaining.get());
      }
    }
  }

  /** Returns null if the request has failed, or waits for older rows. */
  private @Nullable RewindTarget locate(Rewind current, List<HistoryRow> rows) {
    RewindTarget target = current.request.target().apply(rows).orElse(null);
    int prompt =
        target == null ? -1 : History.lastIndex(rows, row -> row.id() == target.promptId());
    int before = prompt < 0 ? -1 : History.startOfMessage(rows, prompt) - 1;
    int gap = History.lastGapIn(rows);
    if (gap >= 0 && gap >= before) {
      if (chat.sync().loader().problem().isEmpty()) {
        chat.sync().loader().loadOlder(chat.cache().history().first() + gap);
      } else {
        fail(current, chat.sync().loader().problem());
      }
    } else if (target == null) {
      fail(current, "The gateway no longer has that message.");
    } else {
      current.seenIds =
          Stream.concat(
                  Stream.of(History.lastId(rows.subList(0, before + 1))),
                  rows.stream().skip(before + 1L).map(HistoryRow::id))
              .toList();
      current.target = target;
    }
    return current.target;
  }

  private void tryCall(Rewind current, RewindTarget target) {
    if (current.request.replacement().isPresent() && replacement(current).isEmpty()) {
      end(current, new CallResult.Ok<>(false));
    } else if (current.askedAt.plus(MAX_AGE).isBefore(context.loop().wall())) {
      fail(current, "The gateway could not be reached for over an hour.");
    } else if (current.tries++ >= MAX_TRIES_ON_ONE_SOCKET) {
      fail(current, "The gateway did not carry it out.");
    } else {
      current.waiting = true;
      String liveId = chat.record().ids().live();
      lostCalls.setUnderWay(Optional.of(LostCall.prompt(liveId)));
      context.afterPing(
          () -> call(current, target, liveId),
          () -> onResult(current, liveId, false, new CallResult.NeverSent<>()));
    }
  }

  private void call(Rewind current, RewindTarget target, String liveId) {
    Optional<OutboxMessage> message = replacement(current);
    if (message.isPresent() != current.request.replacement().isPresent()
        || !liveId.equals(chat.record().ids().live())) {
      onResult(current, liveId, false, new CallResult.NeverSent<>());
      return;
    }
    HistoryEditor editor = chat.remote().historyEditor();
    boolean submits = message.isPresent() && editor.submitsReplacement();
    editor.rewind(
        target,
        message,
        result -> {
          if (submits && result instanceof CallResult.Ok) {
            lostCalls.setUnderWay(Optional.empty());
            chat.sync().replaced(target.promptId(), message.get().text());
            withdraw(current, result);
          } else {
            // Images that were staged for the message would go with the chat's next prompt.
            onResult(
                current,
                liveId,
                submits && message.get().attachments().stream().anyMatch(Attachment::isImage),
                result);
          }
        });
  }

  private void onResult(Rewind current, String liveId, boolean staged, CallResult<Boolean> result) {
    if (result instanceof CallResult.MayHaveArrived || staged) {
      lostCalls.add(LostCall.prompt(liveId));
    }
    lostCalls.setUnderWay(Optional.empty());
    current.waiting = false;
    chat.sync().refresh();
    switch (result) {
      case CallResult.Ok<?> _, CallResult.MayHaveArrived<?> _ -> current.mayHaveActed = true;
      case CallResult.NeverSent<?> _ -> {}
      case CallResult.Rejected<?> _, CallResult.Failed<?> _ -> {
        if (!current.mayHaveActed) {
          // A gateway can fail after it has removed the prompt, whose only copy this then is.
          fail(current, result.problem(), result instanceof CallResult.Rejected);
        }
      }
    }
  }

  /** The prompt is gone, by this request's call or by another client's. */
  private void onGone(Rewind current, List<HistoryRow> rows) {
    long before = current.seenIds.getFirst();
    List<HistoryRow> later =
        rows.subList(History.lastIndex(rows, row -> row.id() == before) + 1, rows.size());
    boolean isAtEnd = History.lastId(rows) == before && !chat.sync().isRunning();
    Optional<OutboxMessage> message = replacement(current);
    chat.sync().rewound();
    if (message.isEmpty()) {
      end(current, new CallResult.Ok<>(current.request.replacement().isEmpty()));
    } else if (isAtEnd && !message.get().isStale(context.loop().wall())) {
      current.waiting = true;
      chat.outbox()
          .feed(
              new DeliveryInput.Release(
                  message.get().id(),
                  message.get().text(),
                  saved ->
                      end(
                          current,
                          saved instanceof StoreResult.Failed(String reason)
                              ? CallResult.Failed.partlyDone(reason)
                              : new CallResult.Ok<>(true))));
    } else if (chat.remote().historyEditor().submitsReplacement() && hasRun(message.get(), later)) {
      withdraw(current, new CallResult.Ok<>(true));
    } else if (!chat.sync().isRunning()) {
      hold(current);
      end(
          current,
          CallResult.Failed.partlyDone(
              "The earlier message is gone, but the chat may have moved on. Your message waits for your decision."));
    }
  }

  private boolean hasRun(OutboxMessage message, List<HistoryRow> later) {
    String text = message.text();
    return chat.sync()
            .transcript()
            .turn()
            .filter(turn -> HistoryPosition.containsPrompt(turn.prompt(), text))
            .isPresent()
        || IntStream.range(0, later.size())
            .anyMatch(
                index ->
                    HistoryPosition.isMessage(later, index, text)
                        || (later.get(index).entry() instanceof Entry.Prompt prompt
                            && HistoryPosition.containsPrompt(prompt.text(), text)));
  }

  private void fail(Rewind current, String reason) {
    fail(current, reason, current.mayHaveActed);
  }

  private void fail(Rewind current, String reason, boolean promptMayBeGone) {
    if (current.request.keepsText() || promptMayBeGone) {
      hold(current);
      end(current, new CallResult.Failed<>(reason));
    } else {
      withdraw(current, new CallResult.Failed<>(reason));
    }
  }

  /** The user may have edited the message, which releases it. */
  private void hold(Rewind current) {
    replacement(current)
        .ifPresent(message -> chat.outbox().feed(new DeliveryInput.Hold(message.id())));
  }

  private void withdraw(Rewind current, CallResult<Boolean> result) {
    current.waiting = true;
    replacement(current)
        .ifPresentOrElse(
            message ->
                chat.outbox()
                    .feed(new DeliveryInput.Withdraw(message.id(), _ -> end(current, result))),
            () -> end(current, result));
  }

  private void end(Rewind current, CallResult<Boolean> result) {
    rewind = null;
    chat.changed();
    chat.reply(current.request.done(), result);
  }

  /** Returns nothing once the user has withdrawn the message. */
  private Optional<OutboxMessage> replacement(Rewind current) {
    return chat.outbox().state().messages().stream()
        .filter(it -> isReplacement(current, it))
        .findFirst();
  }

  private static boolean isReplacement(Rewind current, OutboxMessage message) {
    return current.request.replacement().filter(it -> it.id().equals(message.id())).isPresent();
  }
}
