package wakeline.hermes.chat.history;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import wakeline.chat.model.HistoryPage;
import wakeline.chat.model.RewindTarget;
import wakeline.chat.port.RemoteChat.Fetched;
import wakeline.chat.port.RemoteChat.PageResult;
import wakeline.chat.port.RemoteChat.StaleCursor;
import wakeline.hermes.rest.RestReader;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;

/** Reads one chat's history from the REST route of {@code hermes serve}, newest page first. */
public final class HistoryReader {
  static final String NOT_CONNECTED = "The gateway is not connected.";
  private static final int MAX_KEPT_MESSAGES = 100;

  private final RestReader rest;
  private final Executor loop;
  private boolean latestFirst;
  private int minNewest;
  private OptionalInt expectedCount = OptionalInt.empty();

  /**
   * Creates the reader.
   *
   * @param latestFirst whether the route is expected to take {@code order}; its replies decide
   */
  public HistoryReader(RestReader rest, Executor loop, boolean latestFirst) {
    this.rest = rest;
    this.loop = loop;
    this.latestFirst = latestFirst;
  }

  /** Takes a rough count of the messages, which saves a request if no better one is known. */
  public void suggestCount(int count) {
    expectedCount = OptionalInt.of(expectedCount.orElse(count));
  }

  /**
   * Makes the next newest page reach back to a compaction's summary. Hermes inserts that before the
   * last messages, where a page that only meets the known rows would miss it.
   *
   * @param keptMessages how many messages the model's context has now
   */
  public void onCompacted(int keptMessages) {
    minNewest = Math.min(keptMessages + 1, MAX_KEPT_MESSAGES);
    expectedCount = OptionalInt.of(keptMessages);
  }

  public Cancellable fetchPage(
      String storedId,
      String cursor,
      int limit,
      LongConsumer onBytes,
      Consumer<PageResult> callback) {
    int reach = cursor.equals(HistoryPage.NEWEST) ? minNewest : 0;
    Consumer<MessagePage> onPage =
        page -> {
          minNewest = reach == minNewest ? 0 : minNewest;
          callback.accept(new Fetched(page.parse()));
        };
    return new Fetch(storedId, cursor, Math.max(limit, reach), onBytes, onPage, callback).start();
  }

  /** Fetches the newest messages as Hermes stores them. The result is empty if that fails. */
  public void fetchNewest(String storedId, int limit, Consumer<Optional<List<JsonNode>>> callback) {
    Consumer<MessagePage> onPage =
        page ->
            callback.accept(
                Optional.of(page.messages().stream().map(StoredMessage::json).toList()));
    Consumer<PageResult> onFailure = _ -> callback.accept(Optional.empty());
    new Fetch(storedId, HistoryPage.NEWEST, limit, _ -> {}, onPage, onFailure).start();
  }

  /**
   * Reads what a rewind would remove. If that fails on the way, nothing has changed and another try
   * is safe.
   */
  public void readDropped(
      String storedId, RewindTarget target, Consumer<CallResult<DroppedMessages>> callback) {
    DroppedMessages.Pages pages =
        (cursor, limit, onPage) ->
            new Fetch(
                    storedId,
                    cursor,
                    limit,
                    _ -> {},
                    page -> onPage.accept(new CallResult.Ok<>(page)),
                    _ -> onPage.accept(new CallResult.NeverSent<>()))
                .start();
    DroppedMessages.read(pages, target, callback);
  }

  private final class Fetch implements PageTransfer.Listener, Cancellable {
    private final PageTransfer transfer;
    private final String cursor;
    private final int limit;
    private final Consumer<MessagePage> onPage;
    private final Consumer<PageResult> onFailure;
    private boolean triesLatestFirst = latestFirst;
    private boolean restarted;
    private boolean cancelled;

    Fetch(
        String storedId,
        String cursor,
        int limit,
        LongConsumer onBytes,
        Consumer<MessagePage> onPage,
        Consumer<PageResult> onFailure) {
      this.transfer = new PageTransfer(rest, storedId, onBytes, this);
      this.cursor = cursor;
      this.limit = Math.clamp(limit, 1, MessagePage.MAX_SIZE);
      this.onPage = onPage;
      this.onFailure = onFailure;
    }

    Cancellable start() {
      var latest = new LatestFirstPager(transfer);
      var oldest = new OldestFirstPager(transfer, it -> expectedCount = OptionalInt.of(it));
      String order = triesLatestFirst ? LatestFirstPager.ORDER : OldestFirstPager.ORDER;
      Optional<OffsetCursor> position = OffsetCursor.parse(order, cursor);
      if (position.isEmpty() && !cursor.equals(HistoryPage.NEWEST)) {
        loop.execute(transfer::finishStale);
      } else if (triesLatestFirst) {
        position.ifPresentOrElse(it -> latest.before(it, limit), () -> latest.newest(limit));
      } else {
        position.ifPresentOrElse(
            it -> oldest.before(it, limit), () -> oldest.newest(expectedCount, limit));
      }
      return this;
    }

    @Override
    public void onPage(MessagePage page) {
      onPage.accept(page);
    }

    @Override
    public void onFailure(PageResult failure) {
      if (!cancelled) {
        onFailure.accept(failure);
      }
    }

    @Override
    public void onNotStored() {
      if (cursor.equals(HistoryPage.NEWEST)) {
        expectedCount = OptionalInt.of(0);
        onPage(new MessagePage(List.of(), "", triesLatestFirst));
      } else {
        onFailure(new StaleCursor());
      }
    }

    @Override
    public void onOtherPaging() {
      if (restarted) {
        transfer.fail("The gateway's answers disagree on how it pages a history.");
        return;
      }
      restarted = true;
      triesLatestFirst = !triesLatestFirst;
      latestFirst = triesLatestFirst;
      start();
    }

    @Override
    public void cancel() {
      cancelled = true;
      transfer.cancel();
    }
  }
}
