package wakeline.ui.chat.composer;

import javafx.beans.value.ObservableValue;
import wakeline.chat.ChatActions;
import wakeline.chat.ChatService;
import wakeline.chat.view.ChatView;
import wakeline.chat.view.ComposerState;
import wakeline.ui.kit.FxBridge;

/** The chat service, with the state of its open chat as the FX thread sees it. */
public record ObservedChat(
    ChatService service,
    FxBridge bridge,
    ObservableValue<ChatView> view,
    ObservableValue<ComposerState> composerState) {

  public ObservedChat(ChatService service, FxBridge bridge) {
    this(
        service,
        bridge,
        bridge.observe(service.view()),
        bridge.observe(service.actions().composerState()));
  }

  public ChatActions actions() {
    return service.actions();
  }

  public ChatView current() {
    return view.getValue();
  }

  public ObservableValue<String> id() {
    return view.map(ChatView::id);
  }
}
