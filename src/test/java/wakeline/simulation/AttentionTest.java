package wakeline.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.chat.ChatJournal;
import wakeline.chat.ChatNews;
import wakeline.chat.Overview;
import wakeline.chat.RunningTurn;
import wakeline.simulation.Gateway.Dialect;

/** What chats tell the rest of the app, and the hold that it can put on them. */
class AttentionTest extends Scenario {

  @ParameterizedTest
  @EnumSource
  void aHiddenTurnIsFollowedAndItsRequestAndEndAreNewsOnce(Dialect dialect) {
    begin(dialect);
    List<ChatNews> news = new ArrayList<>();
    world.chats.onNews(news::add);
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
    assertThat(news)
        .extracting(Object::getClass, ChatNews::chatId, ChatNews::seen)
        .containsExactly(
            tuple(ChatNews.Asked.class, chat, false), tuple(ChatNews.Finished.class, chat, false));
    world.killApp();
    world.launch(ChatJournal.NONE, _ -> {});
    pass(1);
    assertThat(unread()).containsExactly(chat);
  }

  @Test
  void theOpenChatIsUnreadOnlyWhileNobodyLooks() {
    beginAfterOneTurn(Dialect.OLD);
    assertThat(unread()).isEmpty();

    world.chats.setLooking(false);
    send("again");
    untilIdle();
    assertThat(unread()).containsExactly(chat);

    world.chats.setLooking(true);
    pass(0.1);
    assertThat(unread()).isEmpty();
  }

  @Test
  void aHoldKeepsBackAllButWhatIsSentAnyway() {
    begin(Dialect.OLD);
    world.chats.holdNewWork("A turn has stalled.");
    send("one");
    pass(30);
    assertThat(ran()).isEmpty();

    world.chats.sendAnyway(chat);
    send("two");
    pass(30);
    assertThat(ran()).containsExactly("one");

    world.chats.holdNewWork("");
    untilIdle();
    assertThat(ran()).containsExactly("one", "two");
  }

  private List<String> unread() {
    return world.chats.overview().get().rows().stream()
        .filter(Overview.Row::unread)
        .map(Overview.Row::id)
        .toList();
  }
}
