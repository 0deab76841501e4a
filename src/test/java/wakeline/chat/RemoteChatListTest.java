package wakeline.chat;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import wakeline.chat.model.ChatListPage;
import wakeline.chat.model.ListedChat;
import wakeline.link.CallResult;
import wakeline.loop.FakeLoop;

class RemoteChatListTest {
  private final FakeLoop loop = new FakeLoop();
  private final List<ListedChat> atGateway = new ArrayList<>();
  private final List<Integer> limits = new ArrayList<>();
  private final RemoteChatList list = new RemoteChatList(loop, this::list, _ -> {}, () -> {});

  @BeforeEach
  void listOnce() {
    IntStream.range(0, 300).forEach(n -> atGateway.add(chat("chat " + n, 2)));
    list.linked();
    loop.advance(Duration.ofSeconds(2));
    assertThat(list.chats()).isEqualTo(atGateway);
    limits.clear();
  }

  @Test
  void aTurnElsewhereFetchesThreeRows() {
    use(250);
    notifyChange();
    atGateway.addFirst(chat("new", 1));
    notifyChange();

    assertThat(list.chats()).isEqualTo(atGateway);
    assertThat(limits).containsExactly(3, 3);
  }

  @Test
  void findsANewChatBehindKnownOnesThatWereUsedSince() {
    atGateway.addFirst(chat("new", 1));
    IntStream.range(0, 3).forEach(_ -> use(3));
    notifyChange();

    assertThat(list.chats()).isEqualTo(atGateway);
    assertThat(limits).containsExactly(3, 24);
  }

  @Test
  void aRecentChatThatIsDeletedGoesAtOnce() {
    atGateway.remove(1);
    notifyChange();

    assertThat(list.chats()).isEqualTo(atGateway);
  }

  @Test
  void anOldChatThatIsDeletedGoesWithOneLaterList() {
    atGateway.remove(200);
    notifyChange();
    notifyChange();
    loop.advance(Duration.ofHours(1));

    assertThat(list.chats()).isEqualTo(atGateway);
    assertThat(limits).containsExactly(3, 3, 1000);
  }

  @Test
  void aListThatWasOnItsWayDoesNotBringBackADeletedChat() {
    list.refresh(() -> {});
    loop.settle();
    list.amend(atGateway.remove(200).storedId(), Optional.empty());
    loop.advance(Duration.ofSeconds(10));

    assertThat(list.chats()).isEqualTo(atGateway);
  }

  private void use(int index) {
    ListedChat used = atGateway.remove(index);
    atGateway.addFirst(chat(used.storedId(), used.messageCount() + 2));
  }

  private void notifyChange() {
    list.refreshSoon();
    loop.advance(Duration.ofSeconds(10));
  }

  private void list(int limit, Consumer<CallResult<ChatListPage>> callback) {
    limits.add(limit);
    var page = new ChatListPage(atGateway.stream().limit(limit).toList(), atGateway.size() < limit);
    loop.schedule(Duration.ofSeconds(1), () -> callback.accept(new CallResult.Ok<>(page)));
  }

  private static ListedChat chat(String id, int messages) {
    return new ListedChat(id, id, Instant.EPOCH, messages);
  }
}
