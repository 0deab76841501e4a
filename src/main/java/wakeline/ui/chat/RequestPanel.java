package wakeline.ui.chat;

import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.spacer;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.closeButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.Request;
import wakeline.chat.view.RequestCard;
import wakeline.ui.kit.Notice;

/** The oldest request that waits for the user, or else what became of the last one. */
final class RequestPanel extends VBox {

  /** The style class of the control that a form gives the focus to. */
  static final String FIRST_FOCUS = "first-focus";

  private static final int MAX_QUOTE_LENGTH = 48;

  private final VBox formPanel = styled(new VBox(), "panel", "request");
  private final ObservableValue<RequestCard> waiting;
  private final BooleanSupplier mayTakeFocus;
  private final StringProperty dismissed = new SimpleStringProperty("");

  RequestPanel(
      ObservableValue<List<RequestCard>> cards,
      BiConsumer<String, Request.Answer> onAnswer,
      BooleanSupplier mayTakeFocus) {
    this.mayTakeFocus = mayTakeFocus;
    waiting = cards.map(all -> all.stream().filter(RequestCard::waits).findFirst().orElse(null));
    formPanel
        .disableProperty()
        .bind(waiting.map(card -> card.state() == RequestCard.State.ANSWERING).orElse(false));
    // The form is kept while only its state changes, so a typed answer outlives a failed send.
    waiting
        .map(RequestCard::request)
        .subscribe(
            request -> {
              if (formPanel.isFocusWithin()) {
                // Left to itself the focus would move on, with the rest of a password, to the box.
                requestFocus();
              }
              formPanel.getChildren().clear();
              if (request != null) {
                formPanel
                    .getChildren()
                    .add(form(request, reply -> onAnswer.accept(request.id(), reply)));
              }
            });
    getStyleClass().add("requests");
    getChildren()
        .addAll(
            shownWhen(waiting.map(_ -> true).orElse(false), formPanel),
            banner(
                dismissed.flatMap(dismissedId -> cards.map(all -> notice(all, dismissedId))),
                shownWhen(
                    formPanel.visibleProperty().not(),
                    closeButton(
                        "Dismiss",
                        () -> dismissed.set(cards.getValue().getLast().request().id())))));
    shownWhen(cards.map(all -> !all.isEmpty()), this);
    // Last, and on the source: by then the form is built and showing, so it can take the focus.
    cards.subscribe((_, _) -> focusSecretField());
  }

  /** A password typed into the message box would be saved, so its field takes the focus. */
  void focusSecretField() {
    RequestCard card = waiting.getValue();
    if (card != null
        && card.state() == RequestCard.State.OPEN
        && card.request() instanceof Request.Secret
        && mayTakeFocus.getAsBoolean()) {
      focusWaiting();
    }
  }

  /** Puts the focus where a key can answer, and returns whether anything waits. */
  boolean focusWaiting() {
    // A scroll pane's content cannot be looked up before the pane has its skin.
    applyCss();
    Optional.ofNullable(formPanel.lookup("." + FIRST_FOCUS)).ifPresent(Node::requestFocus);
    return formPanel.isVisible();
  }

  /** A form's first line, with the key that leads to the form. */
  static Node title(Label label) {
    var key = styled(new Label(ChatPane.ANSWER_KEY.getDisplayText()), "key-hint");
    key.setMinWidth(USE_PREF_SIZE);
    key.setTooltip(new Tooltip("Goes to this request"));
    return styled(new HBox(label, spacer(), key), "request-title");
  }

  /** One line of a text, in quotation marks; empty if the text is blank. */
  static String quoted(String text) {
    String line = text.strip().replaceAll("\\s+", " ");
    if (line.codePointCount(0, line.length()) > MAX_QUOTE_LENGTH) {
      line = line.substring(0, line.offsetByCodePoints(0, MAX_QUOTE_LENGTH)) + "…";
    }
    return line.isEmpty() ? "" : "“" + line + "”";
  }

  /** Keeps a long command or many questions from pushing the buttons out of the window. */
  static ScrollPane scrolling(Region content) {
    ScrollPane scroll =
        new ScrollPane(content) {
          // A plain scroll pane asks for its content's height without saying how wide it may wrap.
          @Override
          public Orientation getContentBias() {
            return Orientation.HORIZONTAL;
          }

          @Override
          protected double computePrefHeight(double width) {
            return snapSizeY(content.prefHeight(width)) + snappedTopInset() + snappedBottomInset();
          }
        };
    scroll.setFitToWidth(true);
    content.heightProperty().subscribe(scroll::requestLayout);
    return styled(scroll, "request-scroll");
  }

  private static Node form(Request request, Consumer<Request.Answer> onAnswer) {
    return switch (request) {
      case Request.Approval approval -> new ApprovalForm(approval, onAnswer);
      case Request.Questions questions -> new QuestionsForm(questions, onAnswer);
      case Request.Secret secret -> new SecretForm(secret, onAnswer);
      case Request.Unanswerable other -> text(other.explanation());
    };
  }

  private static @Nullable Notice notice(List<RequestCard> cards, String dismissedId) {
    if (cards.isEmpty()) {
      return null;
    }
    RequestCard card =
        cards.stream().filter(RequestCard::waits).findFirst().orElse(cards.getLast());
    if (card.state() == RequestCard.State.ANSWERING) {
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
        + quoted(
            switch (request) {
              case Request.Approval approval -> approval.command();
              case Request.Questions questions -> questions.questions().getFirst().text();
              case Request.Secret secret -> secret.subject();
              case Request.Unanswerable _ -> "";
            });
  }
}
