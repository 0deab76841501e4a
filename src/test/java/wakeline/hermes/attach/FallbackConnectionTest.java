package wakeline.hermes.attach;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import wakeline.chat.ChatJournal;
import wakeline.chat.TurnResult;
import wakeline.chat.sqlite.FrontEnd;
import wakeline.connection.Access;
import wakeline.connection.Connection;
import wakeline.connection.Core;
import wakeline.connection.SavedHermes;
import wakeline.connection.Surroundings;
import wakeline.simulation.SimulatedServer;

/** The assembled connection to this computer, whose gateway cannot create a chat. */
class FallbackConnectionTest extends OnStage {

  @Test
  void aWaitingMessageIsAnsweredByAStandaloneServerAndTheUserIsTold() throws Exception {
    var result = new CompletableFuture<TurnResult>();
    var journal =
        new ChatJournal() {
          @Override
          public void finished(String chatId, TurnResult turn) {
            result.complete(turn);
          }
        };
    stage.environment.put("WAKELINE_HOME", stage.home.resolve("wakeline").toString());
    stage.environment.put("WAKELINE_KEYCHAIN", "off");
    try (var gateway = new SimulatedServer("CANONICAL").lacking("session.create");
        var standalone = new SimulatedServer("STANDALONE");
        var here = new Surroundings(stage.environment);
        var core = Core.open(here.folders(), FrontEnd.WINDOW);
        var connection =
            new Connection(core, Access.stored(SavedHermes.onThisComputer(core), here), journal)) {
      stage.gateway("a", "ready");
      stage.write("origin", gateway.url().toString());
      stage.write("port", String.valueOf(standalone.url().getPort()));
      connection.start(
          () ->
              connection.chats().openNew(chat -> connection.chats().send(chat, "hello", _ -> {})));

      assertThat(result.get(60, TimeUnit.SECONDS).reply()).isEqualTo("You said: hello");
      assertThat(connection.fallbackNotice().get()).contains("standalone", "session.create");
    }
  }
}
