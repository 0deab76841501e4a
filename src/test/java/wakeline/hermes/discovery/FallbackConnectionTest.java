package wakeline.hermes.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import wakeline.chat.model.TurnResult;
import wakeline.chat.port.ChatListener;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.connection.Connection;
import wakeline.connection.CoreServices;
import wakeline.connection.TestGateways;
import wakeline.connection.saved.SavedHermes;
import wakeline.gateway.LocalEnvironment;
import wakeline.simulation.gateway.SimulatedServer;

/** The assembled connection to this computer, whose gateway cannot create a chat. */
class FallbackConnectionTest extends FakeInstallFixture {

  @Test
  void aWaitingMessageIsAnsweredByAStandaloneServerAndTheUserIsTold() throws Exception {
    var result = new CompletableFuture<TurnResult>();
    var journal =
        new ChatListener() {
          @Override
          public void onTurnEnded(String chatId, TurnResult turn) {
            result.complete(turn);
          }
        };
    install.environment.put("WAKELINE_HOME", install.home.resolve("wakeline").toString());
    install.environment.put("WAKELINE_KEYCHAIN", "off");
    try (var gateway = new SimulatedServer("CANONICAL").lacking("session.create");
        var standalone = new SimulatedServer("STANDALONE");
        var here = new LocalEnvironment(install.environment);
        var core = CoreServices.open(here.folders(), ProcessKind.WINDOW);
        var connection =
            new Connection(
                core, TestGateways.stored(SavedHermes.onThisComputer(core), here), journal)) {
      install.gateway("a", "ready");
      install.write("origin", gateway.url().toString());
      install.write("port", String.valueOf(standalone.url().getPort()));
      connection.start(
          () ->
              connection.chats().openNew(chat -> connection.chats().send(chat, "hello", _ -> {})));

      assertThat(result.get(60, TimeUnit.SECONDS).reply()).isEqualTo("You said: hello");
      assertThat(connection.fallbackNotice().get())
          .contains("through the chat server", "session.create");
    }
  }
}
