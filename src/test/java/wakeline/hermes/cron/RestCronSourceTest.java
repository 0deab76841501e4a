package wakeline.hermes.cron;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import wakeline.health.cron.CronJob;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.io.Json;
import wakeline.net.GatewayAddress;

/** The list of runs, which must have no holes: each would be taken for a run that was missed. */
class RestCronSourceTest {
  private static final long FIRST = Instant.parse("2026-06-01T00:00:00Z").getEpochSecond();

  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final List<Integer> limitsAsked = new CopyOnWriteArrayList<>();
  private final List<ObjectNode> rows = new CopyOnWriteArrayList<>();
  private final ObjectNode job = Json.object().put("id", "a");
  private final RestCronSource cron;
  private int completed;

  RestCronSourceTest() throws IOException {
    server.createContext("/api/cron/jobs", this::answer);
    server.start();
    var address = GatewayAddress.parse("http://127.0.0.1:" + server.getAddress().getPort());
    cron = new RestCronSource(new HermesRest(address, new SessionToken("token")), "default");
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void onlyNewRunsAreFetchedAndTheOldAreKept() throws IOException {
    run(70);
    assertThat(read().runs()).hasSize(51);
    read();
    run(2);

    assertThat(read().runs()).hasSize(53).doesNotHaveDuplicates();
    assertThat(limitsAsked).containsExactly(51, 3);
  }

  @Test
  void aDeletedChatLeavesNoHoleAndLaterRunsAreListedAgain() throws IOException {
    run(5);
    rows.remove(2);
    assertThat(read()).matches(CronJob::recordsLost).matches(it -> it.runs().isEmpty());

    run(2);
    assertThat(read().runs()).hasSize(2);
  }

  @Test
  void aScriptsChatsAreNotAllItsRuns() throws IOException {
    job.put("script", "check.sh");
    run(70);
    assertThat(read().recordsLost()).isTrue();
  }

  @Test
  void runsThatAreSeenOneByOneNeedNoChats() throws IOException {
    for (int i = 0; i < 3; i++) {
      run(1);
      rows.clear();
      job.putObject("latest_execution")
          .put("status", "completed")
          .put("claimed_at", Instant.ofEpochSecond(FIRST + i * 3600L).toString())
          .put("finished_at", job.path("last_run_at").asText());
      assertThat(read().runs()).hasSize(i + 1);
    }
    assertThat(limitsAsked).isEmpty();
  }

  @Test
  void outputsDatedInAnotherZoneAreNotBelieved() throws IOException {
    run(3);
    rows.forEach(
        row ->
            row.put("source", "cron_output")
                .put("started_at", row.path("started_at").asLong() - 7200));
    assertThat(read().runs()).isEmpty();
  }

  @Test
  void aRunThatIsGoingIsListedOnce() throws IOException {
    run(2);
    job.putObject("latest_execution")
        .put("status", "running")
        .put("claimed_at", Instant.ofEpochSecond(FIRST + 2 * 3600).toString());
    rows.addFirst(Json.object().put("started_at", FIRST + 2 * 3600 + 1).putNull("ended_at"));
    assertThat(read()).matches(CronJob::running).matches(it -> it.runs().size() == 3);
  }

  private void run(int times) {
    for (int i = 0; i < times; i++) {
      long start = FIRST + 3600L * completed++;
      rows.addFirst(Json.object().put("started_at", start).put("ended_at", start + 20));
      job.put("last_run_at", Instant.ofEpochSecond(start + 21).toString());
    }
    job.putObject("repeat").put("completed", completed);
  }

  private CronJob read() throws IOException {
    return cron.jobs().getFirst();
  }

  private void answer(HttpExchange exchange) throws IOException {
    JsonNode body = job.arrayNode().add(job);
    if (exchange.getRequestURI().getPath().endsWith("/runs")) {
      int limit = Integer.parseInt(exchange.getRequestURI().getQuery().replaceAll("\\D", ""));
      limitsAsked.add(limit);
      ArrayNode page = job.arrayNode();
      rows.stream().limit(limit).forEach(page::add);
      body = Json.object().set("runs", page);
    }
    byte[] bytes = body.toString().getBytes(UTF_8);
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(200, bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }
}
