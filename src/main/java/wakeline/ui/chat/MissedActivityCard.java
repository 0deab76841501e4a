package wakeline.ui.chat;

import static wakeline.ui.kit.Layouts.cardHeader;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.wrappingScroll;
import static wakeline.ui.kit.Widgets.closeButton;
import static wakeline.ui.kit.Widgets.text;

import java.util.List;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.VBox;
import wakeline.chat.view.ChatListState.MissedActivity;
import wakeline.ui.kit.ChildLists;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Tone;

/** Lists what ended in any chat while the user was away. Each line opens its chat. */
final class MissedActivityCard extends VBox {

  MissedActivityCard(
      ObservableValue<List<MissedActivity>> items, Consumer<String> openChat, Runnable dismiss) {
    VBox lines = ChildLists.bind(new VBox(), items, item -> line(item, openChat));
    getStyleClass().addAll("panel", "away");
    setMinHeight(USE_PREF_SIZE);
    getChildren()
        .addAll(
            cardHeader(text("While you were away"), closeButton("Dismiss", dismiss)),
            wrappingScroll(lines, "request-scroll"));
    shownWhen(items.map(all -> !all.isEmpty()), this);
  }

  private static Node line(MissedActivity item, Consumer<String> openChat) {
    String description =
        switch (item.kind()) {
          case FINISHED -> "A reply finished";
          case BLOCKED -> "A command was blocked and did not run";
          case STOPPED -> "A turn was stopped";
          case FAILED -> "A turn failed";
          case CUT_OFF -> "The gateway went down during a turn";
          case UNKNOWN -> "A turn is over, and how it ended is not known";
          case EXPIRED -> "An approval or question expired";
        };
    Tone tone = item.kind() == MissedActivity.Kind.FINISHED ? Tone.GOOD : Tone.WARN;
    var link = new Hyperlink(description + " in “" + item.title() + "”", Icons.of(tone.icon()));
    link.setMnemonicParsing(false);
    link.setOnAction(_ -> openChat.accept(item.chatId()));
    return link;
  }
}
