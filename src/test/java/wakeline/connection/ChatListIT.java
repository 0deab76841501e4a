package wakeline.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.chat.ChatListActions;
import wakeline.chat.ChatSearch;
import wakeline.chat.model.ChatOrigin;
import wakeline.chat.model.ChatOrigin.Kind;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.Request;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.ChatView;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.inbox.InboxItem;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.net.GatewayAddress;
import wakeline.rig.BlockingClient;
import wakeline.rig.ClientFactory;
import wakeline.rig.RealHermes;
import wakeline.rig.SecondClient;
import wakeline.store.StoreResult;

/**
 * The list, the search and the inbox against a real Hermes with chats that Wakeline never opened.
 */
class ChatListIT {
  private static RealHermes hermes;
  private static HermesRest rest;
  private static String longChat;

  @BeforeAll
  static void start() throws Exception {
    hermes = RealHermes.launch();
    rest =
        new HermesRest(
            GatewayAddress.parse(hermes.url().toString()), new SessionToken(hermes.token()));
    hermes.seedChats(130, 2, "tui", "own");
    hermes.seedChats(205, 2, "cron", "cron_feed_20260101_");
    hermes.seedChats(2, 2, "telegram", "bot");
    longChat = hermes.seedChat(300);
  }

  @AfterAll
  static void stop() {
    if (hermes != null) {
      hermes.close();
    }
  }

  @Test
  void everyChatIsListedByItsKind() throws IOException {
    try (BlockingClient client = connect()) {
      readAll(client);

      assertThat(rows(client))
          .filteredOn(it -> it.id().startsWith("own"))
          .hasSize(130)
          .allMatch(it -> it.origin().kind() == Kind.OWN);
      assertThat(rows(client))
          .filteredOn(it -> it.origin().equals(new ChatOrigin(Kind.JOB, "cron", "feed")))
          .hasSize(205);
      assertThat(rows(client)).filteredOn(it -> it.origin().kind() == Kind.BOT).hasSize(2);
      assertThat(client.chats().listState().get().incomplete()).isFalse();
    }
  }

  @Test
  void aPinAndAnArchivingFollowTheGatewayBothWays() throws IOException {
    try (BlockingClient client = connect();
        var other = new SecondClient(hermes.url(), hermes.token())) {
      readAll(client);
      ChatListActions actions = client.chats().listActions();

      assertThat(
              BlockingClient.<CallResult<Boolean>>ask(
                      done -> actions.setPinned("own000003", true, done))
                  .problem())
          .isEmpty();
      assertThat(
              BlockingClient.<CallResult<Boolean>>ask(
                      done -> actions.setArchived("own000004", true, done))
                  .problem())
          .isEmpty();
      rest.send(
          "PATCH",
          "/api/sessions/own000005",
          Json.object().put("archived", true).put("title", "Put away"));
      readAll(client);

      assertThat(rest.get("/api/sessions/own000003").path("pinned").asBoolean())
          .isEqualTo(!other.isOnOldHermes());
      assertThat(rest.get("/api/sessions/own000004").path("archived").asBoolean()).isTrue();
      assertThat(rows(client))
          .filteredOn(ChatListState.Row::isPinned)
          .extracting(ChatListState.Row::id)
          .containsExactly("own000003");
      assertThat(rows(client))
          .filteredOn(it -> it.state() == ListedChat.State.ARCHIVED)
          .extracting(ChatListState.Row::id)
          .containsExactly("own000005", "own000004");
      assertThat(rows(client)).anyMatch(it -> it.title().equals("Put away"));
    }
  }

  @Test
  void theGatewaysHitOpensAtItsMessageInAChatThatWasNeverOpened() throws IOException {
    try (BlockingClient client = connect()) {
      SearchQuery query = SearchQuery.of("\"Message 40\"");
      SearchHit hit = search(client, query).getFirst();
      assertThat(hit.chatId()).isEqualTo(longChat);

      client.chats().open(hit.chatId());
      StoreResult<Integer> found =
          BlockingClient.ask(
              done ->
                  client
                      .chats()
                      .search()
                      .locate(
                          hit.chatId(), ((SearchHit.InPassage) hit.place()).text(), query, done));

      ChatView view = client.view();
      assertThat(
              view.history()
                  .get(((StoreResult.Ok<Integer>) found).value() - view.earlier())
                  .toString())
          .contains("Message 40: ");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Message NOT zzyzx",
        "zzyzx OR Message",
        "zzyzx&q=Message",
        "zzyzx* (",
        "zzyzx:Message"
      })
  void whatIsTypedIsNeverReadAsSyntax(String typed) throws IOException {
    try (BlockingClient client = connect()) {
      assertThat(search(client, SearchQuery.of(typed))).isEmpty();
    }
  }

  @Test
  void anotherClientsQuestionReachesTheInboxAndThatClientKeepsItsStream() throws IOException {
    try (BlockingClient client = connect();
        var other = new SecondClient(hermes.url(), hermes.token())) {
      readAll(client);
      other.submit("Please ask me.");
      client.await(
          "the question",
          () -> client.inbox().stream().anyMatch(it -> it.kind() == InboxItem.Kind.QUESTION));
      InboxItem item = client.inbox().getFirst();
      assertThat(item.chatId()).isEqualTo(other.chatId());

      if (other.isOnOldHermes()) {
        String id = other.wire().awaitEvent("clarify.request").at("/payload/request_id").asText();
        other.wire().result("clarify.respond", Map.of("request_id", id, "answer", "blue"));
      } else {
        client
            .chats()
            .answer(
                item.chatId(),
                item.card().orElseThrow().request().id(),
                new Request.QuestionAnswers(List.of(List.of("blue"))));
      }

      other.awaitReply("You chose blue.");
      client.await(
          "only the reply",
          () ->
              client.inbox().stream()
                  .map(it -> it.summary().text())
                  .toList()
                  .equals(List.of("You chose blue.")));
    }
  }

  @Test
  void anotherClientsApprovalIsAnsweredWhereHermesShowsIt() throws IOException {
    try (BlockingClient client = connect();
        var other = new SecondClient(hermes.url(), hermes.token())) {
      assumeFalse(
          other.isOnOldHermes(), "Hermes 0.19 shows an approval only to the chat's own client.");
      other.submit("Please delete it.");
      client.await(
          "the approval", () -> client.inbox().stream().anyMatch(it -> it.deadline().isPresent()));
      InboxItem item = client.inbox().getFirst();
      assertThat(item.summary().text()).startsWith("rm -rf ");
      assertThat(item.deadline())
          .contains(
              item.at().plusSeconds(rest.get("/api/config").at("/approvals/timeout").asInt()));

      client
          .chats()
          .answer(
              item.chatId(),
              item.card().orElseThrow().request().id(),
              new Request.ApprovalAnswer(Request.Choice.ONCE));

      other.awaitReply("The command ran.");
    }
  }

  private static BlockingClient connect() throws IOException {
    return new BlockingClient(ClientFactory.PRODUCT, hermes.url(), hermes.token());
  }

  private static void readAll(BlockingClient client) {
    assertThat(
            BlockingClient.<Optional<String>>ask(
                done -> client.chats().listActions().readAll(Set.of(Kind.values()), done)))
        .isEmpty();
  }

  private static List<SearchHit> search(BlockingClient client, SearchQuery query) {
    CallResult<ChatSearch.Hits> found =
        BlockingClient.ask(done -> client.chats().search().searchGateway(query, done));
    assertThat(found.problem()).isEmpty();
    return ((CallResult.Ok<ChatSearch.Hits>) found).value().all();
  }

  private static List<ChatListState.Row> rows(BlockingClient client) {
    return client.chats().listState().get().rows();
  }
}
