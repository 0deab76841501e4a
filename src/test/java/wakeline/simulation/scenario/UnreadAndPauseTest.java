package wakeline.simulation.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.chat.model.Request;
import wakeline.chat.port.ChatListener;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.RunningTurn;
import wakeline.inbox.InboxItem;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;

/** What chats tell the rest of the app, and the hold that it can put on them. */
class UnreadAndPauseTest extends ChatScenario {

  @ParameterizedTest
  @EnumSource
  void aHiddenTurnIsFollowedAndItsRequestAndEndAreNewsOnce(Dialect dialect) {
    begin(dialect);
    List<InboxItem> announced = new ArrayList<>();
    world.inbox.onAnnouncement(announced::add);
    send("delete 1");
    openNew();
    pass(10);
    assertThat(world.chats.turns().get())
        .extracting(RunningTurn::chatId, RunningTurn::title, RunningTurn::waitsForUser)
        .containsExactly(tuple(chat, "delete 1", true));

    world.network.reset();
    pass(10);
    InboxItem asked = inbox().getFirst();
    world.chats.answer(
        chat,
        asked.card().orElseThrow().request().id(),
        new Request.ApprovalAnswer(Request.Choice.DENY));
    untilIdle();

    assertThat(world.chats.turns().get()).isEmpty();
    assertThat(announced)
        .extracting(InboxItem::kind, InboxItem::chatId)
        .containsExactly(tuple(InboxItem.Kind.APPROVAL, chat), tuple(InboxItem.Kind.REPLY, chat));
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
    world.chats.pauseSending(Set.of(chat), "A turn has stalled.");
    send("one");
    pass(30);
    assertThat(ran()).isEmpty();

    world.chats.sendAnyway(chat);
    send("two");
    pass(30);
    assertThat(ran()).containsExactly("one");

    world.chats.pauseSending(Set.of(), "");
    untilIdle();
    assertThat(ran()).containsExactly("one", "two");
  }

  @Test
  void aHoldLeavesTheOtherChatsAlone() {
    begin(Dialect.STANDALONE);
    world.chats.pauseSending(Set.of(chat), "A turn has stalled.");
    send("held");

    chat = openNew();
    send("free");
    pass(30);

    assertThat(ran()).containsExactly("free");
  }

  private List<String> unread() {
    return world.chats.listState().get().rows().stream()
        .filter(ChatListState.Row::unread)
        .map(ChatListState.Row::id)
        .toList();
  }
}
