package wakeline.simulation.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnResult;
import wakeline.chat.port.ChatListener;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.ChatView;
import wakeline.inbox.InboxItem;
import wakeline.link.ProbeTrigger;
import wakeline.simulation.SimulatedWorld;
import wakeline.simulation.ViewChecker;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;
import wakeline.simulation.gateway.StoredChat;
import wakeline.simulation.gateway.TurnRecord;
import wakeline.store.StoreResult;

/** A world with one open chat, and the words that the scenario tests are written in. */
abstract class ChatScenario {
  final List<TurnResult> finished = new ArrayList<>();
  final List<Request> asked = new ArrayList<>();
  final List<State> states = new ArrayList<>();
  final List<JsonNode> frames = new ArrayList<>();
  SimulatedWorld world;
  String chat;
  String profile = "";

  void begin(Dialect dialect) {
    world =
        new SimulatedWorld(
            new SplittableRandom(1),
            dialect,
            Duration.ofMillis(10),
            SimulatedWorld.Wiring.AS_SHIPPED);
    world.network.tap(frames::add);
    world.profile = profile;
    launch();
    chat = openNew();
  }

  /** Begins with a chat that the gateway has stored, and with that turn forgotten here. */
  void beginAfterOneTurn(Dialect dialect) {
    begin(dialect);
    send("hello");
    untilIdle();
    finished.clear();
    states.clear();
  }

  void relaunch() {
    world.killApp();
    launch();
    world.chats.open(chat);
    pass(0.1);
  }

  String openNew() {
    world.chats.openNew(_ -> {});
    world.time.settle();
    return view().id();
  }

  StoreResult<OutboxMessage> trySend(String text, Attachment... files) {
    List<StoreResult<OutboxMessage>> commit = new ArrayList<>();
    world.chats.send(chat, text, List.of(files), commit::add);
    while (commit.isEmpty()) {
      pass(0.001);
    }
    return commit.getFirst();
  }

  /** Returns the message's id as soon as it is committed. */
  String send(String text) {
    return ((StoreResult.Ok<OutboxMessage>) trySend(text)).value().id();
  }

  /** Lets time pass until the question has been answered. */
  <T> T resultOf(Consumer<Consumer<T>> question) {
    List<T> answers = new ArrayList<>();
    question.accept(answers::add);
    until(() -> !answers.isEmpty());
    return answers.getFirst();
  }

  /** The parameters of each call of this method. */
  List<JsonNode> paramsOf(String method) {
    return frames.stream()
        .filter(frame -> frame.path("method").asText().equals(method))
        .map(frame -> frame.get("params"))
        .toList();
  }

  void pass(double seconds) {
    world.time.advance(Duration.ofMillis(Math.round(seconds * 1000)));
  }

  void until(BooleanSupplier condition) {
    assertThat(world.passUntil(Duration.ofMinutes(2), condition)).as("%s", view()).isTrue();
  }

  void untilIdle() {
    until(
        () ->
            world.chats.listState().get().rows().stream()
                    .allMatch(
                        row -> row.unsent() == 0 && row.activity() == ChatListState.Activity.IDLE)
                && view().outbox().isEmpty());
  }

  void untilFirstMessageIs(State state) {
    until(() -> view().outbox().stream().limit(1).anyMatch(it -> it.state() == state));
  }

  void comeOnline() {
    world.network.goOnline();
    world.hint(ProbeTrigger.Kind.NETWORK);
  }

  /** Acts as the next call of this method is written. */
  void at(String method, Runnable action) {
    world.network.at(frame -> frame.path("method").asText().equals(method), action);
  }

  long calls(String method) {
    return frames.stream().filter(frame -> frame.path("method").asText().equals(method)).count();
  }

  ChatView view() {
    return world.chats.view().get();
  }

  String liveText() {
    return view().running() == null ? "" : ViewChecker.replyIn(view().running());
  }

  /** The prompts of the turns that the gateway has run. */
  List<String> ran() {
    return world.gateway.runs().stream().map(run -> run.prompt).toList();
  }

  TurnRecord lastRun() {
    return world.gateway.runs().getLast();
  }

  List<InboxItem> inbox() {
    return world.inbox.items().get();
  }

  List<String> headlines() {
    return inbox().stream().map(it -> it.summary().headline()).toList();
  }

  /** The user stops looking at the window. */
  void leave() {
    world.chats.setVisible(false);
  }

  void assertTranscriptIsTheGateways() {
    assertThat(view().running()).isNull();
    assertThat(view().history())
        .map(ViewChecker::text)
        .isEqualTo(
            world.gateway.chats.getFirst().shownRows().stream().map(StoredChat.Row::text).toList());
  }

  void launch() {
    var journal =
        new ChatListener() {
          @Override
          public void onMessageChanged(String chatId, OutboxMessage message) {
            states.add(message.state());
          }

          @Override
          public void onTurnEnded(String chatId, TurnResult result) {
            finished.add(result);
          }

          @Override
          public void onRequest(String chatId, Request request) {
            asked.add(request);
          }
        };
    world.launch(journal, _ -> {});
    pass(0.2);
  }
}
