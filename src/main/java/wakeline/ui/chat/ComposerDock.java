package wakeline.ui.chat;

import static wakeline.ui.kit.Layouts.addOnceVisible;
import static wakeline.ui.kit.Layouts.wrappingScroll;
import static wakeline.ui.kit.Widgets.styled;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import wakeline.ui.chat.request.RequestPanel;

/**
 * Stacks the requests and notices between the transcript and the message box. It scrolls when they
 * do not fit, so that the header and the box stay in view.
 */
final class ComposerDock extends StackPane {

  ComposerDock(RequestPanel requests, List<Node> belowRequests) {
    var stack = styled(new VBox(requests), "dock-stack");
    addOnceVisible(stack, belowRequests.toArray(Node[]::new));
    ScrollPane scroll = wrappingScroll(stack);
    scroll.setFocusTraversable(false);
    // The view stays where the keys go: on a request at the top, or else next to the message box.
    Runnable reveal = () -> scroll.setVvalue(requests.isFocusWithin() ? 0 : 1);
    stack.heightProperty().subscribe(reveal);
    requests.focusWithinProperty().subscribe(reveal);
    getStyleClass().add("dock");
    getChildren().add(scroll);
  }
}
