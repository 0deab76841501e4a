package wakeline.cli.inbox;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import wakeline.chat.ChatService;
import wakeline.chat.port.ChatStore;
import wakeline.chat.view.PendingDecisions;
import wakeline.cli.common.LinkFailures;
import wakeline.connection.Connection;
import wakeline.connection.CoreServices;
import wakeline.health.Alarm;
import wakeline.inbox.Inbox;
import wakeline.inbox.InboxItem;
import wakeline.link.LinkStatus;
import wakeline.loop.Durations;
import wakeline.store.StoreResult;

/** Takes one look at one gateway's inbox. */
final class InboxCheck {
  private static final int MAX_FAILURES = 2;
  private static final Duration TIMEOUT = Duration.ofMinutes(2);

  /**
   * What the look has found.
   *
   * @param problem why the items may be out of date or incomplete, or empty
   */
  record Result(List<InboxItem> items, String problem) {}

  private final CoreServices core;
  private final Connection connection;
  private final CompletableFuture<String> problem = new CompletableFuture<>();
  private List<Alarm> alarms = List.of();
  private boolean begun;

  /** Starts to look, so that several gateways are waited for together. */
  InboxCheck(CoreServices core, Connection connection, String signInAdvice) {
    this.core = core;
    this.connection = connection;
    var failures = new LinkFailures(signInAdvice, MAX_FAILURES, problem::complete);
    connection
        .status()
        .subscribe(
            status ->
                core.loop()
                    .execute(
                        () -> {
                          failures.onStatus(status);
                          if (status.state() == LinkStatus.State.CONNECTED && !begun) {
                            begun = true;
                            core.background().execute(this::checkHealth);
                          }
                        }));
    core.loop()
        .schedule(
            TIMEOUT,
            () ->
                problem.complete(
                    "The gateway did not answer within " + Durations.format(TIMEOUT) + "."));
    connection.startWatching(() -> {});
  }

  private void checkHealth() {
    List<Alarm> found = connection.checkAlarms();
    connection.checkScripts();
    core.loop()
        .execute(
            () -> {
              alarms = found;
              connection.chatsIfAny().ifPresentOrElse(this::checkChats, () -> problem.complete(""));
            });
  }

  private void checkChats(ChatService chats) {
    chats.catchUp(
        error -> {
          error.ifPresent(problem::complete);
          chats.decisions().subscribe(this::onDecisions);
          onDecisions(chats.decisions().get());
        });
  }

  private void onDecisions(PendingDecisions pending) {
    if (pending.checked() || !pending.problem().isEmpty()) {
      problem.complete(pending.problem());
    }
  }

  /** Blocks until the gateway has been seen or given up on. */
  Result await() {
    String failure = problem.join();
    var result = new CompletableFuture<Result>();
    Consumer<StoreResult<List<ChatStore.SavedChat>>> finish =
        undecided -> {
          Inbox inbox = connection.inbox();
          if (failure.isEmpty()) {
            inbox.addHealth(alarms, connection.cron().map(it -> it.report().get()));
          }
          if (undecided instanceof StoreResult.Ok(List<ChatStore.SavedChat> chats)) {
            inbox.addMessages(chats);
          }
          result.complete(
              new Result(
                  inbox.items().get(),
                  undecided instanceof StoreResult.Failed(String reason) ? reason : failure));
        };
    connection
        .chatsIfAny()
        .ifPresentOrElse(
            chats -> chats.loadUndecided(finish),
            () -> core.loop().execute(() -> finish.accept(new StoreResult.Ok<>(List.of()))));
    return result.join();
  }
}
