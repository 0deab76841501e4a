package wakeline.ui.chat.request;

import static wakeline.ui.kit.Interactions.disabledWhen;
import static wakeline.ui.kit.Layouts.card;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.spacer;
import static wakeline.ui.kit.Layouts.unshrinkable;
import static wakeline.ui.kit.Layouts.wrappingScroll;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.closeButton;
import static wakeline.ui.kit.Widgets.isPresent;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.styled;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.Request;
import wakeline.chat.view.RequestCard;
import wakeline.chat.view.RequestCard.State;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Texts;
import wakeline.ui.kit.Widgets;

/** Shows the oldest request that waits for the user, or else the result of the last one. */
public final class RequestPanel extends VBox {

  /** The window binds this shortcut to {@link #focusWaiting}. */
  public static final KeyCombination ANSWER_KEY = KeyCombination.keyCombination("Shortcut+J");

  /** A form gives this style class to the control that should get the focus. */
  static final String FIRST_FOCUS = "first-focus";

  private final VBox formPanel = styled(card(), "request");
  private final ObservableValue<RequestCard> waiting;
  private final BooleanSupplier mayTakeFocus;
  private final StringProperty dismissed = new SimpleStringProperty("");

  public RequestPanel(
      ObservableValue<List<RequestCard>> cards,
      BiConsumer<String, Request.Answer> onAnswer,
      BooleanSupplier mayTakeFocus) {
    this.mayTakeFocus = mayTakeFocus;
    waiting = cards.map(all -> all.stream().filter(RequestCard::waits).findFirst().orElse(null));
    disabledWhen(waiting.map(card -> card.state() == State.ANSWERING).orElse(false), formPanel);
    // The form is kept while only its state changes, so a typed answer outlives a failed send.
    waiting.map(RequestCard::request).subscribe(request -> showForm(request, onAnswer));
    Button dismiss =
        closeButton("Dismiss", () -> dismissed.set(cards.getValue().getLast().request().id()));
    getStyleClass().add("requests");
    getChildren()
        .addAll(
            shownWhen(isPresent(waiting), formPanel),
            banner(
                dismissed.flatMap(dismissedId -> cards.map(all -> notice(all, dismissedId))),
                shownWhen(formPanel.visibleProperty().not(), dismiss)));
    shownWhen(cards.map(all -> !all.isEmpty()), this);
    // This listener is added last and to the source, so the form is showing when it runs.
    cards.subscribe((_, _) -> focusSecretField());
  }

  /** A password typed into the message box would be saved, so its field takes the focus. */
  public void focusSecretField() {
    RequestCard card = waiting.getValue();
    if (card != null
        && card.state() == State.OPEN
        && card.request() instanceof Request.Secret
        && mayTakeFocus.getAsBoolean()) {
      focusWaiting();
    }
  }

  /** Puts the focus where a key can answer, and returns whether anything waits. */
  public boolean focusWaiting() {
    // A scroll pane's content cannot be looked up before the pane has its skin.
    applyCss();
    Optional.ofNullable(formPanel.lookup("." + FIRST_FOCUS)).ifPresent(Node::requestFocus);
    return formPanel.isVisible();
  }

  /** Creates a form's first line, which also names the shortcut that leads to the form. */
  static Node title(Label label) {
    Label key = unshrinkable(label(ANSWER_KEY.getDisplayText(), "key-hint"));
    Widgets.setTooltip(key, () -> "Goes to this request");
    return styled(new HBox(label, spacer(), key), "request-title");
  }

  /** Keeps a long command from pushing the buttons out of the window. */
  static ScrollPane scrolling(Region content) {
    return wrappingScroll(content, "request-scroll");
  }

  private void showForm(@Nullable Request request, BiConsumer<String, Request.Answer> onAnswer) {
    if (formPanel.isFocusWithin()) {
      // The focus would otherwise move on to the message box, and take the rest of a password
      // there.
      requestFocus();
    }
    formPanel.getChildren().clear();
    if (request != null) {
      formPanel
          .getChildren()
          .add(RequestForms.create(request, answer -> onAnswer.accept(request.id(), answer)));
    }
  }

  private static @Nullable Notice notice(List<RequestCard> cards, String dismissedId) {
    if (cards.isEmpty()) {
      return null;
    }
    RequestCard card =
        cards.stream().filter(RequestCard::waits).findFirst().orElse(cards.getLast());
    if (card.state() == State.ANSWERING) {
      return Notice.info("Sending your answer…");
    }
    if (card.note().isEmpty() || card.request().id().equals(dismissedId)) {
      return null;
    }
    return switch (card.state()) {
      case OPEN, ANSWERING -> Notice.warn(card.note());
      case ANSWERED -> Notice.info(card.note() + subject(card.request()));
      case EXPIRED -> Notice.warn("Expired. " + card.note() + subject(card.request()));
    };
  }

  private static String subject(Request request) {
    return "  "
        + Texts.quoted(
            switch (request) {
              case Request.Approval approval -> approval.command();
              case Request.Questions questions -> questions.questions().getFirst().text();
              case Request.Secret secret -> secret.subject();
              case Request.Unanswerable _ -> "";
            });
  }
}
