package wakeline.simulation.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.chat.port.ChatListener;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.ChatNotification;
import wakeline.chat.view.RunningTurn;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;

/** What chats tell the rest of the app, and the hold that it can put on them. */
class UnreadAndPauseTest extends ChatScenario {

  @ParameterizedTest
  @EnumSource
  void aHiddenTurnIsFollowedAndItsRequestAndEndAreNewsOnce(Dialect dialect) {
    begin(dialect);
    List<ChatNotification> notification = new ArrayList<>();
    world.chats.addNotificationListener(notification::add);
    send("delete 1");
    openNew();
    pass(10);
    assertThat(world.chats.turns().get())
        .extracting(RunningTurn::chatId, RunningTurn::title, RunningTurn::waitsForUser)
        .containsExactly(tuple(chat, "delete 1", true));

    world.network.reset();
    pass(10);
    world.chats.stop(chat, _ -> {});
    untilIdle();

    assertThat(world.chats.turns().get()).isEmpty();
    assertThat(notification)
        .extracting(Object::getClass, ChatNotification::chatId, ChatNotification::seen)
        .containsExactly(
            tuple(ChatNotification.Asked.class, chat, false),
            tuple(ChatNotification.Finished.class, chat, false));
    world.killApp();
    world.launch(ChatListener.NONE, _ -> {});
    pass(1);
    assertThat(unread()).containsExactly(chat);
  }

  @Test
  void theOpenChatIsUnreadOnlyWhileNobodyLooks() {
    beginAfterOneTurn(Dialect.OLD);
    assertThat(unread()).isEmpty();

    world.chats.setVisible(false);
    send("again");
    untilIdle();
    assertThat(unread()).containsExactly(chat);

    world.chats.setVisible(true);
    pass(0.1);
    assertThat(unread()).isEmpty();
  }

  @Test
  void aHoldKeepsBackAllButWhatIsSentAnyway() {
    begin(Dialect.OLD);
    world.chats.pauseSending("A turn has stalled.");
    send("one");
    pass(30);
    assertThat(ran()).isEmpty();

    world.chats.sendAnyway(chat);
    send("two");
    pass(30);
    assertThat(ran()).containsExactly("one");

    world.chats.pauseSending("");
    untilIdle();
    assertThat(ran()).containsExactly("one", "two");
  }

  private List<String> unread() {
    return world.chats.listState().get().rows().stream()
        .filter(ChatListState.Row::unread)
        .map(ChatListState.Row::id)
        .toList();
  }
}
