package wakeline.benchmark.packaged;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import wakeline.chat.Chats;
import wakeline.chat.Entry;
import wakeline.chat.sqlite.FrontEnd;
import wakeline.connection.Core;
import wakeline.connection.Proposal;
import wakeline.connection.SavedConnection;
import wakeline.connection.Surroundings;
import wakeline.connection.Switchboard;
import wakeline.connection.Way;
import wakeline.hermes.rest.SessionToken;

/** Leaves the app's folders as a user's are: a saved connection, its token, and a cached chat. */
final class UsedHome {
  private static final int TURNS = 20;
  private static final Duration TIMEOUT = Duration.ofMinutes(3);

  private UsedHome() {}

  static void prepare(Map<String, String> environment, URI gateway, String token)
      throws IOException {
    Switchboard.Demo noDemo =
        () -> {
          throw new IOException("The benchmark has no demo.");
        };
    try (var surroundings = new Surroundings(environment);
        var core = Core.open(surroundings.folders(), FrontEnd.WINDOW);
        var switchboard = new Switchboard(core, surroundings, noDemo)) {
      var proposal =
          new Proposal(
              SavedConnection.to(Way.parse(gateway.toString())),
              Optional.of(new SessionToken(token)),
              Optional.empty(),
              Optional.empty(),
              false,
              false);
      switchboard.save(switchboard.setup().prepare(proposal, _ -> {}), _ -> {});
      await().atMost(TIMEOUT).until(() -> switchboard.board().get().open().isPresent());
      converse(switchboard.board().get().open().orElseThrow().chats());
    }
  }

  private static void converse(Chats chats) {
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
