package wakeline.chat.replica;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import wakeline.chat.model.HistoryPage;
import wakeline.chat.port.RemoteChat;
import wakeline.chat.replica.TransferQueue.Priority;
import wakeline.loop.FakeLoop;

class TransferQueueTest {
  private final FakeLoop loop = new FakeLoop();
  private final TransferQueue queue = new TransferQueue(loop);
  private final List<String> log = new ArrayList<>();

  private TransferQueue.Transfer add(String name, Priority priority, int millis) {
    var page = new RemoteChat.Fetched(new HistoryPage(List.of(), "older", true));
    return queue.add(
        priority,
        Integer.MAX_VALUE,
        (limit, done) -> {
          log.add(name + " " + limit);
          return loop.schedule(Duration.ofMillis(millis), () -> done.accept(page));
        },
        _ -> log.add(name + " done"));
  }

  @Test
  void newestRowsBreakOffAnOlderPageAndTheOpenChatGoesBeforeOtherWork() {
    add("older", Priority.OLDER, 1_500);
    add("first", Priority.WORK, 1_500);
    add("second", Priority.WORK, 1_500);
    add("open", Priority.OPEN_CHAT, 1_500);
    add("left", Priority.OPEN_CHAT, 1_500).cancel();
    loop.advance(Duration.ofMinutes(1));

    assertThat(log)
        .containsExactly(
            "older 20",
            "first 20",
            "first done",
            "open 20",
            "open done",
            "second 20",
            "second done",
            "older 20",
            "older done");
  }

  @Test
  void pagesGrowOnAFastLinkAndShrinkOnASlowOne() {
    Stream.of(50, 50, 5_000, 5_000, 5_000, 5_000).forEach(it -> add("page", Priority.OLDER, it));
    loop.advance(Duration.ofMinutes(1));

    assertThat(log)
        .filteredOn(it -> !it.endsWith("done"))
        .containsExactly("page 20", "page 40", "page 80", "page 40", "page 20", "page 10");
    assertThat(queue.isIdleAndFast()).isFalse();
  }
}
