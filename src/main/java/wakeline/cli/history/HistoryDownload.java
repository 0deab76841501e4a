package wakeline.cli.history;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.view.Wait;
import wakeline.cli.common.LinkFailures;
import wakeline.connection.Connection;
import wakeline.link.LinkStatus;
import wakeline.loop.Loop;
import wakeline.store.StoreResult;

/** Fetches what this computer lacks of one chat, and goes on where it was if the link is cut. */
final class HistoryDownload {
  /** The download ends after this many failed dials and fetches with no new row between them. */
  private static final int MAX_FAILURES = 5;

  private static final Duration RETRY_DELAY = Duration.ofSeconds(1);

  private final Loop loop;
  private final Connection connection;
  private final String chatId;
  private final LinkFailures failures;
  private final CompletableFuture<StoreResult<List<HistoryRow>>> result = new CompletableFuture<>();

  private boolean fetching;
  private int rows;

  HistoryDownload(Loop loop, Connection connection, String chatId, String signInAdvice) {
    this.loop = loop;
    this.connection = connection;
    this.chatId = chatId;
    this.failures =
        new LinkFailures(
            signInAdvice,
            MAX_FAILURES,
            reason -> result.complete(new StoreResult.Failed<>(reason)));
  }

  /** Blocks until the whole chat is here, or cannot be fetched. */
  StoreResult<List<HistoryRow>> await() {
    connection.status().subscribe(status -> loop.execute(() -> linkChanged(status)));
    connection.start(() -> {});
    return result.join();
  }

  Optional<Wait> currentWait() {
    return result.isDone()
        ? Optional.empty()
        : Optional.of(new Wait(isConnected() ? Wait.Reason.OLDER_ROWS : Wait.Reason.LINK, 0, rows));
  }

  private void linkChanged(LinkStatus status) {
    failures.onStatus(status);
    fetch();
  }

  private void fetch() {
    if (!fetching && !result.isDone() && isConnected()) {
      fetching = true;
      connection.chats().readWholeHistory(chatId, this::onRows, this::onFetched);
    }
  }

  private void onRows(int count) {
    if (count > rows) {
      rows = count;
      failures.reset();
    }
  }

  private void onFetched(StoreResult<List<HistoryRow>> fetched) {
    fetching = false;
    if (fetched instanceof StoreResult.Failed(String reason)) {
      failures.count(reason);
      loop.schedule(RETRY_DELAY, this::fetch);
    } else {
      result.complete(fetched);
    }
  }

  private boolean isConnected() {
    return connection.status().get().state() == LinkStatus.State.CONNECTED;
  }
}
