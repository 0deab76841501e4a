package wakeline.cli;

import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import wakeline.chat.ChatJournal;
import wakeline.chat.ChatView;
import wakeline.chat.Chats;
import wakeline.chat.Ending;
import wakeline.chat.Outgoing;
import wakeline.chat.Request;
import wakeline.chat.TurnResult;
import wakeline.connection.Access;
import wakeline.connection.Connection;
import wakeline.connection.Core;
import wakeline.link.LinkStatus;
import wakeline.link.Remedy;
import wakeline.link.Trouble;
import wakeline.loop.Loop;
import wakeline.store.Commit;

/** One run of {@code chat}. A thread of its own reads the input; all else is on the core loop. */
final class ChatRun implements ChatJournal, AutoCloseable {
  private final Loop loop;
  private final ChatPrinter printer;
  private final String signInAdvice;
  private final Connection connection;
  private final Chats chats;
  private final ChatProgress progress = new ChatProgress();
  private final CompletableFuture<String> ownChat = new CompletableFuture<>();
  private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
  private LinkStatus printed = LinkStatus.STARTING;
  private String problem = "";
  private boolean inputEnded;
  private boolean failed;
  private boolean cancelled;

  ChatRun(Core core, Access access, String signInAdvice, ChatPrinter printer) {
    this.signInAdvice = signInAdvice;
    this.loop = core.loop();
    this.printer = printer;
    this.connection = new Connection(core, access, this);
    this.chats = connection.chats();
  }

  /** Blocks until there is nothing left to wait for, and returns the exit code. */
  int await(InputLines input) {
    printer.link(printed);
    connection.status().subscribe(this::linkChanged);
    chats.view().subscribe(this::viewChanged);
    connection.start(() -> chats.openNew(ownChat::complete));
    Thread.ofPlatform().name("wakeline-stdin").daemon().start(() -> read(input, ownChat.join()));
    return exitCode.join();
  }

  /** Ends the run early, from any thread. */
  void cancel() {
    loop.execute(
        () -> {
          cancelled = true;
          if (ownChat.isDone()) {
            review();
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
    try {
      for (var line = input.next(); line.isPresent() && !exitCode.isDone(); line = input.next()) {
        send(chatId, line.get());
      }
    } catch (IOException e) {
      printer.warn("Cannot read standard input: " + e.getMessage());
      loop.execute(() -> failed = true);
    }
    loop.execute(
        () -> {
          inputEnded = true;
          review();
        });
  }

  private void send(String chatId, InputLines.Line line) {
    Optional<String> fault = line.fault();
    if (fault.isEmpty() && !line.isBlank()) {
      var commit = new CompletableFuture<Commit<Outgoing>>();
      chats.send(chatId, line.text(), commit::complete);
      if (commit.join() instanceof Commit.Failed(String reason)) {
        fault = Optional.of(reason);
      }
    }
    fault.ifPresent(
        reason -> {
          printer.refusedLine(chatId, line, reason);
          loop.execute(() -> failed = true);
        });
  }

  /** Also called from the stall watcher's thread, when the loop cannot speak for itself. */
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
      Trouble refusal = Objects.requireNonNull(status.trouble());
      printer.warn(
          refusal.followedBy(refusal.remedy() == Remedy.NONE ? signInAdvice : "").sentence());
      loop.execute(this::review);
    }
  }

  private void viewChanged(ChatView view) {
    if (!view.problem().isEmpty() && !view.problem().equals(problem)) {
      printer.warn(view.problem());
    }
    problem = view.problem();
  }

  @Override
  public void delivery(String chatId, Outgoing message) {
    if (!ownChat.isDone() && !message.state().needsUser()) {
      printer.warn("Taking over a message that an earlier run left " + message.state().key() + ".");
    }
    if (progress.update(chatId, message)) {
      printer.delivery(chatId, message);
    }
    loop.execute(this::review);
  }

  @Override
  public void left(String chatId, Outgoing message) {
    progress.remove(chatId, message);
    loop.execute(this::review);
  }

  @Override
  public void finished(String chatId, TurnResult result) {
    failed |= result.ending() != Ending.ANSWERED;
    if (result.ending() != Ending.CUT_OFF) {
      printer.reply(chatId, result);
    }
  }

  /** Every line of input is a message, so there is nobody to ask: the safe answer is no. */
  @Override
  public void asked(String chatId, Request request) {
    switch (request) {
      case Request.Approval approval -> {
        printer.declined(chatId, "Denying a command that needs approval: " + approval.command());
        chats.answer(chatId, request.id(), new Request.Decision(Request.Choice.DENY));
      }
      case Request.Questions questions -> {
        printer.declined(chatId, "Skipping a question: " + questions.questions().getFirst().text());
        chats.answer(chatId, request.id(), Request.Picks.skipping(questions));
      }
      case Request.Secret secret -> {
        printer.declined(chatId, "Declining to give " + secret.subject() + ".");
        chats.answer(chatId, request.id(), new Request.Disclosure(""));
      }
      case Request.Unanswerable other -> printer.declined(chatId, other.explanation());
    }
  }

  private void review() {
    if (cancelled || connection.status().get().state() == LinkStatus.State.REFUSED) {
      giveUp();
    } else if (inputEnded && progress.isAtRest()) {
      exitCode.complete(failed || printer.lostOutput() || progress.anyLeftStuck() ? 1 : 0);
    }
  }

  /**
   * Whoever stopped the run, or mends its token, will run the same input again, so these must not
   * go by themselves.
   */
  private void giveUp() {
    String chatId = ownChat.join();
    var waiting =
        progress.messagesOf(chatId).stream()
            .filter(it -> it.state() == Outgoing.State.WAITING)
            .toList();
    waiting.forEach(message -> chats.hold(chatId, message.id()));
    if (waiting.isEmpty()) {
      exitCode.complete(1);
    }
  }
}
