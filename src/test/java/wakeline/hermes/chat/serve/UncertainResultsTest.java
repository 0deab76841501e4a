package wakeline.hermes.chat.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.chat.model.SlashCommand;
import wakeline.hermes.chat.common.SessionClient;
import wakeline.hermes.chat.common.SlashCommandRunner;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.net.GatewayAddress;

/** A call that may have had its effect is never reported as one that had none. */
class UncertainResultsTest {
  private static final int NO_ANSWER = 0;

  @ParameterizedTest
  @CsvSource({NO_ANSWER + ", MayHaveArrived", "504, MayHaveArrived", "403, Rejected"})
  void deletingInAProfile(int status, String expected) throws IOException {
    var server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            if (status != NO_ANSWER) {
              exchange.sendResponseHeaders(status, -1);
            }
          }
        });
    server.start();
    List<CallResult<Boolean>> outcomes = new ArrayList<>();
    try {
      var address = GatewayAddress.parse("http://127.0.0.1:" + server.getAddress().getPort());
      var rest = new HermesRest(address, new SessionToken("token"));
      new ServeRest("work", rest, Runnable::run, Runnable::run).deleteChat("chat", outcomes::add);
    } finally {
      server.stop(0);
    }

    assertThat(outcomes).map(it -> it.getClass().getSimpleName()).containsExactly(expected);
  }

  @ParameterizedTest
  @CsvSource({"5030, true", "4018, true", "4009, false"})
  void aCommandThatFails(int code, boolean mayHaveRun) {
    var session =
        new SessionClient() {
          @Override
          public ObjectNode params() {
            return Json.object();
          }

          @Override
          public void call(
              String method, JsonNode params, Consumer<CallResult<JsonNode>> callback) {
            callback.accept(
                method.equals("commands.catalog")
                    ? new CallResult.Ok<>(Json.parse("{\"pairs\": [[\"/deploy\", \"\"]]}"))
                    : new CallResult.Rejected<>(code, "it broke"));
          }
        };
    List<CallResult<SlashCommand.Result>> outcomes = new ArrayList<>();

    new SlashCommandRunner(session, Map.of())
        .run(new SlashCommand.Line("deploy", ""), outcomes::add);

    if (mayHaveRun) {
      var failed = (CallResult.Failed<?>) outcomes.getFirst();
      assertThat(failed.isPartlyDone()).isTrue();
      assertThat(failed.message()).contains("it broke");
    } else {
      var rejected = (CallResult.Rejected<?>) outcomes.getFirst();
      assertThat(rejected.code()).isEqualTo(code);
      assertThat(rejected.message()).contains("it broke");
    }
  }
}
