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

    /** The last row at the time of the latest call. */
    long lastRowId;

    /** A call that may still arrive, and that has not been blocked yet. */
    Optional<LostCall> unanswered = Optional.empty();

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
   * Returns a message as it is shown. A replacement needs no decision, and cannot be edited or
   * withdrawn.
   */
  OutboxMessage asShown(OutboxMessage message) {
    return rewind != null
            && rewind.request.replacement().filter(it -> it.id().equals(message.id())).isPresent()
        ? message.withState(OutboxMessage.State.SENDING, "")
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
    if (current.mayHaveActed && rows.stream().noneMatch(row -> row.id() == target.promptId())) {
      onGone(current, rows);
    } else if (current.unanswered.isPresent()) {
      blockUnanswered(current);
    } else if (!lostCalls.isPending()) {
      // An earlier call may have removed some of the turns, but nothing may have been added.
      boolean asSeen =
          current.mayHaveActed
              ? current.seenIds.contains(History.lastId(rows))
              : History.lastId(rows) == target.lastRowId();
      target
          .in(rows)
          .filter(_ -> asSeen && !chat.sync().isRunning())
          .ifPresentOrElse(
              remaining -> tryCall(current, remaining),
              () -> fail(current, HistoryEditor.MOVED_ON));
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
    current.tries = target.lastRowId() == current.lastRowId ? current.tries : 0;
    current.lastRowId = target.lastRowId();
    if (isStale(current)) {
      fail(current, "The gateway could not be reached for over an hour.");
    } else if (current.tries++ >= MAX_TRIES_ON_ONE_SOCKET) {
      fail(current, "The gateway did not carry it out.");
    } else {
      current.waiting = true;
      LostCall call = LostCall.prompt(chat.record().ids().live());
      lostCalls.setUnderWay(Optional.of(call));
      Runnable notSent = () -> onResult(current, Optional.empty(), new CallResult.NeverSent<>());
      context.afterPing(
          () -> {
            if (call.liveId().equals(chat.record().ids().live())) {
              call(current, target, call);
            } else {
              notSent.run();
            }
          },
          notSent);
    }
  }

  private void call(Rewind current, RewindTarget target, LostCall call) {
    HistoryEditor editor = chat.remote().historyEditor();
    Optional<OutboxMessage> submitted =
        current.request.replacement().filter(_ -> editor.submitsReplacement());
    // Images that stay staged would go with the chat's next prompt.
    boolean stages =
        chat.remote().uploads().stagesImages()
            && current.request.replacement().stream()
                .flatMap(it -> it.attachments().stream())
                .anyMatch(Attachment::isImage);
    editor.rewind(
        target,
        current.request.replacement(),
        result -> {
          if (submitted.isPresent() && result instanceof CallResult.Ok) {
            chat.sync().replaced(target.promptId(), submitted.get().text());
            withdraw(current, result);
          } else {
            boolean lingers =
                result instanceof CallResult.MayHaveArrived
                    || (stages && result instanceof CallResult.NeverSent);
            onResult(current, Optional.of(call).filter(_ -> lingers), result);
          }
        });
  }

  private void onResult(Rewind current, Optional<LostCall> unanswered, CallResult<Boolean> result) {
    current.unanswered = unanswered;
    current.waiting = false;
    lostCalls.setUnderWay(unanswered);
    chat.sync().refresh();
    switch (result) {
      case CallResult.Ok<?> _, CallResult.MayHaveArrived<?> _ -> current.mayHaveActed = true;
      case CallResult.NeverSent<?> _ -> {}
      case CallResult.Rejected<?> _, CallResult.Failed<?> _ -> {
        if (!current.mayHaveActed) {
          // A gateway can fail after it has removed the prompt, whose only copy this then is.
          current.mayHaveActed = result instanceof CallResult.Rejected;
          fail(current, result.problem());
        }
      }
    }
  }

  /**
   * Blocking closes the chat's session and ends its processes, so a call that has surely arrived is
   * spared that.
   */
  private void blockUnanswered(Rewind current) {
    current.unanswered.ifPresent(lostCalls::add);
    current.unanswered = Optional.empty();
    lostCalls.setUnderWay(Optional.empty());
    chat.changed();
  }

  /** The prompt is gone, by this request's call or by another client's. */
  private void onGone(Rewind current, List<HistoryRow> rows) {
    long before = current.seenIds.getFirst();
    List<HistoryRow> later =
        rows.subList(History.lastIndex(rows, row -> row.id() == before) + 1, rows.size());
    OutboxMessage message = current.request.replacement().orElse(null);
    if (message == null) {
      chat.sync().rewound();
      end(current, new CallResult.Ok<>(true));
    } else if (History.lastId(rows) == before && !chat.sync().isRunning() && !isStale(current)) {
      current.waiting = true;
      chat.sync().rewound();
      chat.outbox()
          .feed(
              new DeliveryInput.Release(
                  message.id(),
                  message.text(),
                  saved ->
                      end(
                          current,
                          saved instanceof StoreResult.Failed(String reason)
                              ? CallResult.Failed.partlyDone(reason)
                              : new CallResult.Ok<>(true))));
    } else if (chat.remote().historyEditor().submitsReplacement() && hasRun(message, later)) {
      current.unanswered = Optional.empty();
      withdraw(current, new CallResult.Ok<>(true));
    } else if (!chat.sync().isRunning()) {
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

  private boolean isStale(Rewind current) {
    return current.askedAt.plus(MAX_AGE).isBefore(context.loop().wall());
  }

  /** The message stays on hold, unless the history still has the same text. */
  private void fail(Rewind current, String reason) {
    if (current.mayHaveActed && current.lastRowId != current.seenIds.getLast()) {
      end(
          current,
          CallResult.Failed.partlyDone("Only some of the later turns were removed. " + reason));
    } else if (current.request.keepsText() || current.mayHaveActed) {
      end(current, new CallResult.Failed<>(reason));
    } else {
      withdraw(current, new CallResult.Failed<>(reason));
    }
  }

  private void withdraw(Rewind current, CallResult<Boolean> result) {
    current.waiting = true;
    current
        .request
        .replacement()
        .ifPresentOrElse(
            message ->
                chat.outbox()
                    .feed(new DeliveryInput.Withdraw(message.id(), _ -> end(current, result))),
            () -> end(current, result));
  }

  private void end(Rewind current, CallResult<Boolean> result) {
    rewind = null;
    blockUnanswered(current);
    chat.reply(current.request.done(), result);
  }
}
