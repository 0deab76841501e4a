package wakeline.benchmark.packaged;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import wakeline.chat.ChatService;
import wakeline.chat.model.Entry;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.connection.ConnectionManager;
import wakeline.connection.CoreServices;
import wakeline.connection.saved.Products;
import wakeline.connection.setup.ConnectionInput;
import wakeline.gateway.Endpoint;
import wakeline.gateway.GatewayToken;
import wakeline.gateway.LocalEnvironment;
import wakeline.gateway.SavedConnection;
import wakeline.rig.Keyring;

/** Leaves the app's folders as a user's are: a saved connection, its token, and a cached chat. */
public final class UsedHome {
  private static final int TURNS = 20;
  private static final Duration TIMEOUT = Duration.ofMinutes(3);

  private UsedHome() {}

  /** Returns the environment in which the app uses that home, and finds no other Hermes. */
  public static Map<String, String> prepare(Path home, Keyring keyring, URI gateway, String token)
      throws IOException {
    Map<String, String> variables = keyring.environment();
    variables.put("LANG", "C.UTF-8");
    variables.put("WAKELINE_HOME", home.resolve("wakeline").toString());
    variables.put("WAKELINE_HERMES", home.resolve("no-hermes").toString());
    variables.put("WAKELINE_HERMES_PORT", Integer.toString(gateway.getPort()));
    ConnectionManager.Demo noDemo =
        () -> {
          throw new IOException("The benchmark has no demo.");
        };
    try (var environment = new LocalEnvironment(variables);
        var core = CoreServices.open(environment.folders(), ProcessKind.WINDOW);
        var connectionManager = new ConnectionManager(core, environment, noDemo)) {
      var input =
          new ConnectionInput(
              SavedConnection.to(Endpoint.parse(gateway.toString()), Products.DEFAULT),
              Optional.of(new GatewayToken(token)),
              Optional.empty(),
              Optional.empty(),
              false,
              false);
      connectionManager.save(connectionManager.setup().prepare(input, _ -> {}), _ -> {});
      await().atMost(TIMEOUT).until(() -> connectionManager.state().get().shown().isPresent());
      converse(connectionManager.state().get().shown().orElseThrow().chats());
    }
    return variables;
  }

  private static void converse(ChatService chats) {
    await().atMost(TIMEOUT).until(() -> !chats.view().get().id().isEmpty());
    for (int turn = 1; turn <= TURNS; turn++) {
      chats.send(
          chats.view().get().id(),
          "Step "
              + turn
              + ": check the **nightly backup**, compare its size with yesterday's, and say whether"
              + " `restic check` found anything that needs a look before the weekend.",
          _ -> {});
    }
    await()
        .atMost(TIMEOUT)
        .until(
            () ->
                chats.view().get().history().stream().filter(Entry.Reply.class::isInstance).count()
                    == TURNS);
  }
}
