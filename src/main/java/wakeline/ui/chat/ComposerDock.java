package wakeline.ui.chat;

import static wakeline.ui.kit.Widgets.styled;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/**
 * What stands between the transcript and the message box. When more is open than the window holds,
 * it scrolls, so that the heading and the box stay in view.
 */
final class ComposerDock extends StackPane {

  ComposerDock(RequestPanel requests, List<Node> belowRequests) {
    var stack = styled(new VBox(requests), "dock-stack");
    stack.getChildren().addAll(belowRequests);
    ScrollPane scroll = RequestPanel.scrolling(stack);
    scroll.getStyleClass().remove("request-scroll");
    scroll.setFocusTraversable(false);
    stack.heightProperty().subscribe(() -> reveal(scroll, requests));
    requests.focusWithinProperty().subscribe(() -> reveal(scroll, requests));
    getStyleClass().add("dock");
    getChildren().add(scroll);
  }

  /** Whatever has the keys: a request at the top, or what belongs to the box at the bottom. */
  private static void reveal(ScrollPane scroll, RequestPanel requests) {
    scroll.setVvalue(requests.isFocusWithin() ? 0 : 1);
  }
}
