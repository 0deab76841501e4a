package wakeline.cli.chat;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import wakeline.chat.ChatService;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.chat.port.ChatListener;
import wakeline.chat.view.ChatView;
import wakeline.chat.view.Wait;
import wakeline.cli.common.WaitReporter;
import wakeline.connection.Connection;
import wakeline.connection.CoreServices;
import wakeline.gateway.Gateway;
import wakeline.link.LinkStatus;
import wakeline.loop.BlockingExecutor;
import wakeline.loop.Loop;
import wakeline.net.ConnectFailure;
import wakeline.net.Remedy;
import wakeline.store.StoreResult;

/**
 * One run of {@code chat}. A background thread reads the input, and everything else runs on the
 * core loop. The run also sends what an earlier one left waiting, but that changes neither its
 * standard output nor its exit code.
 */
final class ChatRun implements ChatListener, AutoCloseable {
  private static final Duration DECLINE_AGAIN_AFTER = Duration.ofSeconds(1);

  private final Loop loop;
  private final ChatPrinter printer;
  private final String signInAdvice;
  private final Optional<String> resumedId;
  private final Connection connection;
  private final ChatService chats;
  private final ChatProgress progress = new ChatProgress();
  private final CompletableFuture<String> ownChat = new CompletableFuture<>();

  /**
   * A mistyped id must not leave a message in the outbox, so no input is read until this is done.
   */
  private final CompletableFuture<Boolean> chatLoaded = new CompletableFuture<>();

  private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
  private final Map<String, Integer> lineNumbers = new HashMap<>();

  /** The ids of the messages that were taken over. A resumed chat can hold some of them. */
  private final Set<String> earlierIds = new HashSet<>();

  private LinkStatus printed = LinkStatus.STARTING;
  private String lastError = "";
  private boolean inputEnded;
  private boolean committing;
  private boolean failed;
  private boolean cancelled;

  ChatRun(
      CoreServices core,
      Gateway gateway,
      String signInAdvice,
      ChatPrinter printer,
      Optional<String> resumedId) {
    this.resumedId = resumedId;
    this.signInAdvice = signInAdvice;
    this.loop = core.loop();
    this.printer = printer;
    this.connection = new Connection(core, gateway, this);
    this.chats = connection.chats();
  }

  /** Blocks until there is nothing left to wait for, and returns the exit code. */
  int await(InputLines input) {
    printer.link(printed);
    connection.status().subscribe(this::linkChanged);
    connection.fallbackNotice().subscribe(printer::warnIfAny);
    chats.view().subscribe(this::viewChanged);
    chats.saveProblem().subscribe(printer::warnIfAny);
    // Waiting for the reply to the line before is the ordinary case, and needs no remark.
    Supplier<Optional<Wait>> wait =
        () -> chats.view().get().waiting().filter(it -> it.reason() != Wait.Reason.TURN);
    new WaitReporter(loop, wait, printer.terminal()).start();
    connection.start(
        () ->
            resumedId.ifPresentOrElse(
                id -> chats.openById(id, ownChat::complete),
                () -> chats.openNew(ownChat::complete)));
    BlockingExecutor.start("stdin", () -> read(input, ownChat.join()));
    return exitCode.join();
  }

  /** Ends the run early, from any thread. */
  void cancel() {
    loop.execute(
        () -> {
          cancelled = true;
          inputEnded = true;
          if (ownChat.isDone()) {
            finishIfDone();
          } else {
            exitCode.complete(1);
          }
        });
  }

  @Override
  public void close() {
    connection.close();
  }

  private void read(InputLines input, String chatId) {
    if (resumedId.isPresent()) {
      chatLoaded.join();
    }
    boolean cutShort = !sendAll(input, chatId);
    loop.execute(() -> endInput(cutShort));
  }

  private boolean sendAll(InputLines input, String chatId) {
    try {
      for (var line = input.next(); line.isPresent(); line = input.next()) {
        if (!send(chatId, line.get())) {
          return false;
        }
      }
      return true;
    } catch (IOException e) {
      printer.warn("Cannot read standard input: " + e.getMessage());
      return false;
    }
  }

  /**
   * Returns false if the line is not sent. Later lines may depend on it, so they are not sent
   * either.
   */
  private boolean send(String chatId, InputLines.Line line) {
    if (!line.isText()) {
      printer.refusedLine(chatId, line, "It is not UTF-8 text. Save the input as UTF-8.");
      return false;
    }
    if (line.isBlank()) {
      return true;
    }
    var saved = new CompletableFuture<Boolean>();
    loop.execute(() -> enqueue(chatId, line, saved));
    return saved.join();
  }

  private void enqueue(String chatId, InputLines.Line line, CompletableFuture<Boolean> saved) {
    if (inputEnded) {
      saved.complete(false);
      return;
    }
    committing = true;
    chats.send(
        chatId,
        line.text(),
        result -> {
          committing = false;
          switch (result) {
            case StoreResult.Ok(OutboxMessage message) ->
                lineNumbers.put(message.id(), line.number());
            case StoreResult.Failed(String reason) -> printer.refusedLine(chatId, line, reason);
          }
          saved.complete(result instanceof StoreResult.Ok);
        });
  }

  private void endInput(boolean cutShort) {
    inputEnded = true;
    failed |= cutShort;
    loop.execute(this::finishIfDone);
  }

  /** The stall detector's thread also calls this while the core loop is stuck. */
  private synchronized void linkChanged(LinkStatus status) {
    boolean newRetry =
        status.reconnecting() != null
            && !Objects.equals(status.reconnecting(), printed.reconnecting());
    if (exitCode.isDone()
        || (status.state() == printed.state()
            && status.generation() == printed.generation()
            && !newRetry)) {
      return;
    }
    printed = status;
    printer.link(status);
    if (status.state() == LinkStatus.State.REFUSED) {
      ConnectFailure refusal = Objects.requireNonNull(status.failure());
      printer.warn(refusal.append(refusal.remedy() == Remedy.NONE ? signInAdvice : "").message());
      loop.execute(() -> endInput(true));
    }
  }

  private void viewChanged(ChatView view) {
    if (!view.problem().isEmpty() && !view.problem().equals(lastError)) {
      printer.warn(view.problem());
    }
    lastError = view.problem();
    if (!view.loading() && !chatLoaded.isDone()) {
      // Only an unconfirmed message can move on by itself. Lines behind any other would pile up.
      if (blockingState(view.id())
          .filter(it -> it != OutboxMessage.State.UNCONFIRMED)
          .isPresent()) {
        endInput(true);
      }
      chatLoaded.complete(true);
    }
  }

  /** Returns the state of an earlier run's message that holds this chat back. */
  private Optional<OutboxMessage.State> blockingState(String chatId) {
    return progress.messagesOf(chatId).stream()
        .findFirst()
        .filter(first -> earlierIds.contains(first.id()))
        .map(OutboxMessage::state)
        .filter(OutboxMessage.State::needsUser);
  }

  @Override
  public void onMessageChanged(String chatId, OutboxMessage message) {
    if (!ownChat.isDone() && earlierIds.add(message.id()) && !message.state().needsUser()) {
      printer.warn("Taking over a message that an earlier run left " + message.state().key() + ".");
    }
    boolean moved = progress.update(chatId, message);
    if (isOwn(chatId) && !earlierIds.contains(message.id())) {
      printer.delivery(chatId, message);
      if (message.state() == OutboxMessage.State.REFUSED) {
        endInput(true);
      }
    } else if (moved) {
      printer.earlierDelivery(message);
    }
    loop.execute(this::finishIfDone);
  }

  @Override
  public void onMessageRemoved(String chatId, OutboxMessage message) {
    progress.remove(chatId, message);
    lineNumbers.remove(message.id());
    loop.execute(this::finishIfDone);
  }

  @Override
  public void onTurnEnded(String chatId, TurnResult result) {
    if (!isOwn(chatId)) {
      printer.earlierReply(result);
      return;
    }
    if (resumedId.isPresent() && !isOwnPrompt(chatId, result.prompt())) {
      printer.otherTurnEnded();
      return;
    }
    failed |= result.ending() != TurnEnding.ANSWERED;
    if (result.ending() != TurnEnding.CUT_OFF) {
      printer.reply(chatId, result);
    }
  }

  @Override
  public void onUnavailable(String chatId) {
    progress.markUnavailable(chatId);
    if (isOwn(chatId)) {
      resumedId.ifPresent(id -> printer.warn("The chat " + id + " cannot be continued."));
      endInput(true);
    }
    loop.execute(this::finishIfDone);
  }

  @Override
  public void onRequest(String chatId, Request request) {
    if (resumedId.isPresent() && isOwn(chatId) && progress.sentIn(chatId).isEmpty()) {
      printer.warn(
          "A turn that this run did not start waits for an answer. Give it in the window.");
      return;
    }
    String message =
        switch (request) {
          case Request.Approval it -> "Denying a command that needs approval: " + it.command();
          case Request.Questions it -> "Skipping a question: " + it.questions().getFirst().text();
          case Request.Secret it -> "Declining to give " + it.subject() + ".";
          case Request.Unanswerable it -> it.explanation();
        };
    if (isOwn(chatId)) {
      printer.declined(chatId, message);
    } else {
      printer.warn("In an earlier run's chat: " + message);
    }
    decline(chatId, request);
  }

  /**
   * A refusal is safe to repeat, unlike an approval. Otherwise the turn waits for the request to
   * expire.
   */
  @Override
  public void onAnswerFailed(String chatId, Request request) {
    loop.schedule(DECLINE_AGAIN_AFTER, () -> decline(chatId, request));
  }

  /** Every line of input is a message, so nobody can be asked and the safe answer is no. */
  private void decline(String chatId, Request request) {
    switch (request) {
      case Request.Approval _ ->
          chats.answer(chatId, request.id(), new Request.ApprovalAnswer(Request.Choice.DENY));
      case Request.Questions it ->
          chats.answer(chatId, request.id(), Request.QuestionAnswers.skipping(it));
      case Request.Secret _ -> chats.answer(chatId, request.id(), new Request.SecretAnswer(""));
      case Request.Unanswerable _ -> {}
    }
  }

  private boolean isOwn(String chatId) {
    return chatId.equals(ownChat.getNow(""));
  }

  /** A resumed chat may also run the turns of an earlier run, or of another client. */
  private boolean isOwnPrompt(String chatId, String prompt) {
    return progress.sentIn(chatId).stream()
        .anyMatch(
            it ->
                !earlierIds.contains(it.id()) && HistoryPosition.containsPrompt(prompt, it.text()));
  }

  private void finishIfDone() {
    boolean gaveUp = cancelled || connection.status().get().state() == LinkStatus.State.REFUSED;
    if (inputEnded && !committing && !exitCode.isDone() && (gaveUp || progress.isIdle())) {
      finish(gaveUp);
    }
  }

  /** The user may send the remaining lines again, so the waiting ones are held back. */
  private void finish(boolean gaveUp) {
    String chatId = ownChat.join();
    List<OutboxMessage> left =
        progress.messagesOf(chatId).stream().filter(it -> !earlierIds.contains(it.id())).toList();
    var waiting = left.stream().filter(it -> it.state() == OutboxMessage.State.WAITING).toList();
    if (!waiting.isEmpty()) {
      waiting.forEach(message -> chats.hold(chatId, message.id()));
      return;
    }
    if (failed || !left.isEmpty()) {
      blockingState(chatId).ifPresent(printer::heldBack);
    }
    left.stream()
        .filter(
            it ->
                it.state() == OutboxMessage.State.HELD || it.state() == OutboxMessage.State.REFUSED)
        .findFirst()
        .map(first -> lineNumbers.get(first.id()))
        .ifPresent(line -> printer.warn("Line " + line + " and the lines after it were not sent."));
    exitCode.complete(gaveUp || failed || printer.lostOutput() || !left.isEmpty() ? 1 : 0);
  }
}
