package wakeline.hermes.chat.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistoryPage;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.port.RemoteChat.Fetched;
import wakeline.chat.port.RemoteChat.PageResult;
import wakeline.hermes.rest.BackgroundRestReader;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.loop.FakeLoop;
import wakeline.net.GatewayAddress;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;
import wakeline.rig.WireClient;

/** Pages through what a real Hermes has stored. */
@ExtendWith(RealHermesExtension.class)
class HistoryReaderIT {
  private final FakeLoop loop = new FakeLoop();
  private RealHermes hermes;
  private HistoryReader reader;

  @BeforeEach
  void createReader(RealHermes hermes) {
    this.hermes = hermes;
    var address = GatewayAddress.parse(hermes.url().toString());
    var rest = new HermesRest(address, new SessionToken(hermes.token()));
    reader = new HistoryReader(new BackgroundRestReader(rest, Runnable::run, loop), loop, false);
  }

  @Test
  void smallPagesGiveTheSameRowsAsLargeOnes() throws Exception {
    String id = hermes.seedChat(1200);

    List<HistoryRow> rows = readAll(id, 37);

    assertThat(rows).isEqualTo(readAll(id, 500));
    assertThat(((Entry.Prompt) rows.getFirst().entry()).text()).startsWith("Message 1:");
    assertThat(((Entry.Reply) rows.getLast().entry()).text()).startsWith("Message 1200:");
    assertThat(rows.getLast().mark()).isEqualTo(HistoryRow.Mark.ANSWERED);
    assertThat(rows)
        .map(HistoryRow::entry)
        .filteredOn(Entry.Tool.class::isInstance)
        .isNotEmpty()
        .allMatch(tool -> !((Entry.Tool) tool).arguments().isEmpty());
  }

  @Test
  void findsTheEndAfterAnUndoAndKeepsAnOlderCursor() throws Exception {
    String id = hermes.seedChat(300);
    List<HistoryRow> before = readAll(id, 500);
    String older = page(id, HistoryPage.NEWEST, 100).older();
    HistoryRow lastOlder = page(id, older, 10).rows().getLast();
    try (var wire = new WireClient(hermes.url(), hermes.token())) {
      String live =
          wire.result("session.resume", Map.of("session_id", id)).path("session_id").asText();
      wire.result("command.dispatch", Map.of("session_id", live, "name", "undo", "arg", "1"));
    }

    int lastTurn =
        IntStream.range(0, before.size())
            .filter(row -> before.get(row).mark() == HistoryRow.Mark.STARTED)
            .max()
            .orElseThrow();
    assertThat(page(id, HistoryPage.NEWEST, 1).rows()).endsWith(before.get(lastTurn - 1));
    assertThat(page(id, older, 10).rows()).endsWith(lastOlder);
  }

  @Test
  void aChatThatIsNotStoredIsEmpty() {
    assertThat(readAll("no-such-chat", 10)).isEmpty();
  }

  private List<HistoryRow> readAll(String id, int limit) {
    HistoryPage page = page(id, HistoryPage.NEWEST, limit);
    List<HistoryRow> rows = new ArrayList<>(page.rows());
    while (!page.reachesStart()) {
      page = page(id, page.older(), limit);
      rows.addAll(0, page.rows());
    }
    return rows;
  }

  private HistoryPage page(String id, String cursor, int limit) {
    List<PageResult> results = new ArrayList<>();
    reader.fetchPage(id, cursor, limit, _ -> {}, results::add);
    loop.settle();
    assertThat(results).singleElement().isInstanceOf(Fetched.class);
    return ((Fetched) results.getFirst()).page();
  }
}
