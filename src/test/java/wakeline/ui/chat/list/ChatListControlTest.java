package wakeline.ui.chat.list;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Scene;
import javafx.scene.control.skin.VirtualFlow;
import javafx.stage.Stage;
import org.junit.jupiter.api.Test;
import org.testfx.framework.junit5.ApplicationTest;
import wakeline.ui.chat.list.ListEntry.ChatEntry;

class ChatListControlTest extends ApplicationTest {
  private final StringProperty openId = new SimpleStringProperty("0");
  private ChatListControl list;

  @Override
  public void start(Stage stage) {
    list = new ChatListControl(openId, _ -> {});
    stage.setScene(new Scene(list, 240, 200));
    stage.show();
    show(40);
  }

  @Test
  void scrollsToANewChatThatIsListedOnlyAfterItOpened() {
    interact(() -> openId.set("40"));
    interact(() -> show(41));

    assertThat(flow().getVisibleCell(40)).isNotNull();
  }

  @Test
  void scrollsBackToAChatThatWasOpenAlreadyButOnlyWhenAsked() {
    interact(() -> list.scrollTo(30));
    interact(() -> show(41));
    assertThat(flow().getVisibleCell(0)).isNull();

    interact(
        () -> {
          list.revealOpenChat();
          list.layout();
        });
    assertThat(flow().getVisibleCell(0)).isNotNull();
  }

  private VirtualFlow<?> flow() {
    return (VirtualFlow<?>) list.lookup(".virtual-flow");
  }

  private void show(int chats) {
    list.show(
        IntStream.range(0, chats)
            .<ListEntry>mapToObj(
                i -> new ChatEntry(ListEntryTest.row(Integer.toString(i), 0, true)))
            .toList());
    list.applyCss();
    list.layout();
  }
}
