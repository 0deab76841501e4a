package wakeline.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.chat.ChatService;
import wakeline.chat.model.Entry;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.sqlite.SqliteChatStore;
import wakeline.chat.view.ChatListState;
import wakeline.hermes.chat.HermesChatGateway;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.inbox.Inbox;
import wakeline.inbox.MemoryInboxStore;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.LinkTiming;
import wakeline.net.ws.WebSocketDialer;
import wakeline.rig.BlockingClient;
import wakeline.rig.ClientFactory;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;

/** Chats stay in the Hermes profile that their connection names. */
@ExtendWith(RealHermesExtension.class)
class RealHermesProfileIT {
  private static final String PROFILE = "chats";

  private final RealHermes hermes;

  RealHermesProfileIT(RealHermes hermes) {
    this.hermes = hermes;
  }

  @BeforeAll
  static void addProfile(RealHermes hermes) throws IOException {
    Path home = Files.createDirectories(hermes.home().resolve("profiles/" + PROFILE));
    Files.copy(hermes.home().resolve("config.yaml"), home.resolve("config.yaml"));
  }

  @Test
  void aChatIsListedAndResumedInItsOwnProfileOnly() throws IOException {
    for (String profile : List.of(PROFILE, "")) {
      try (BlockingClient client = client(profile)) {
        client.openNewChat();
        assertThat(client.say("in [" + profile + "]").reply()).contains("[" + profile + "]");
      }
    }
    hermes.kill();
    hermes.start();

    String itsChat;
    try (BlockingClient client = client(PROFILE)) {
      assertThat(listed(client)).hasSize(1);
      itsChat = listed(client).getFirst();
      client.open(itsChat);
      client.await("history", () -> !client.view().history().isEmpty());
      assertThat(client.view().history()).startsWith(new Entry.Prompt("in [" + PROFILE + "]"));
    }
    try (BlockingClient client = client("")) {
      assertThat(listed(client)).doesNotContain(itsChat);
    }
  }

  @Test
  void anUnknownProfileIsRefusedByName() throws IOException {
    try (BlockingClient client = client("nobody")) {
      client.openNewChat();

      OutboxMessage message = client.enter("hello");

      client.await("a refusal", () -> client.isIn(message, OutboxMessage.State.REFUSED));
      assertThat(client.statesOf(message)).doesNotContain(OutboxMessage.State.SENDING);
      client.await(
          "its reason", () -> client.view().problem().contains("no profile named “nobody”"));
    }
  }

  /** A chat that has not been opened here goes by its stored id. */
  private static List<String> listed(BlockingClient client) {
    return await()
        .until(() -> client.chats().listState().get().rows(), rows -> !rows.isEmpty())
        .stream()
        .map(ChatListState.Row::id)
        .toList();
  }

  private BlockingClient client(String profile) throws IOException {
    ClientFactory factory =
        (core, saved, token, listener) -> {
          var endpoint = new HermesEndpoint(saved.urls().getFirst(), token);
          var dialer = new WebSocketDialer(endpoint);
          var link =
              new JsonRpcGatewayClient(
                  core.loop(), dialer, new HermesProtocol(), LinkTiming.DEFAULT, () -> 0.5);
          var rest = new HermesRest(() -> endpoint, profile);
          var chats =
              new ChatService(
                  core.loop(),
                  new HermesChatGateway(core.loop(), link, rest, core.background(), profile),
                  new SqliteChatStore(
                      core.database(), core.loop(), saved.id(), 0, core.processKind()),
                  listener);
          chats.watchGateway();
          chats.start(link::start);
          return new ClientFactory.Running(
              chats,
              new Inbox(core.loop(), new MemoryInboxStore()),
              link.status(),
              link.timeline(),
              () -> core.loop().execute(link::stop));
        };
    return new BlockingClient(factory, hermes.url(), hermes.token());
  }
}
