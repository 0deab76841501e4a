package wakeline.ui.chat;

import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.shownWhen;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import wakeline.chat.Request;
import wakeline.chat.RequestCard;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;

/** The oldest request that waits for the user, or else what became of the last one. */
final class RequestPanel extends VBox {

  /** The style class of the control that a form gives the focus to. */
  static final String FIRST_FOCUS = "first-focus";

  private static final int QUOTED = 80;

  private final VBox holder = styled(new VBox(), "panel", "request");

  /**
   * A password typed into the message box would be saved, so its field takes the focus if it may.
   */
  RequestPanel(
      ObservableValue<List<RequestCard>> cards,
      BiConsumer<String, Request.Answer> answer,
      BooleanSupplier mayTakeFocus) {
    ObservableValue<RequestCard> waiting =
        cards.map(all -> all.stream().filter(RequestCard::waits).findFirst().orElse(null));
    holder
        .disableProperty()
        .bind(waiting.map(card -> card.state() == RequestCard.State.ANSWERING).orElse(false));
    // The form is kept while only its state changes, so a typed answer outlives a failed send.
    waiting
        .map(RequestCard::request)
        .subscribe(
            request -> {
              if (holder.isFocusWithin()) {
                // Left to itself the focus would move on, with the rest of a password, to the box.
                requestFocus();
              }
              holder.getChildren().clear();
              if (request != null) {
                holder
                    .getChildren()
                    .add(form(request, reply -> answer.accept(request.id(), reply)));
              }
            });
    waiting.subscribe(
        card -> {
          if (card != null
              && card.state() == RequestCard.State.OPEN
              && card.request() instanceof Request.Secret
              && mayTakeFocus.getAsBoolean()) {
            focusWaiting();
          }
        });

    getStyleClass().add("composer");
    setMinHeight(USE_PREF_SIZE);
    getChildren()
        .addAll(
            shownWhen(waiting.map(_ -> true).orElse(false), holder),
            banner(cards.map(RequestPanel::notice)));
    shownWhen(cards.map(all -> !all.isEmpty()), this);
  }

  /** Puts the focus where a key can answer, and returns whether anything waits. */
  boolean focusWaiting() {
    Optional.ofNullable(holder.lookup("." + FIRST_FOCUS)).ifPresent(Node::requestFocus);
    return holder.isVisible();
  }

  /** One line of a text, in quotation marks; empty if the text is blank. */
  static String quoted(String text) {
    String line = text.strip().replaceAll("\\s+", " ");
    if (line.codePointCount(0, line.length()) > QUOTED) {
      line = line.substring(0, line.offsetByCodePoints(0, QUOTED)) + "…";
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

  private static Node form(Request request, Consumer<Request.Answer> answer) {
    return switch (request) {
      case Request.Approval approval -> new ApprovalForm(approval, answer);
      case Request.Questions questions -> new QuestionsForm(questions, answer);
      case Request.Secret secret -> new SecretForm(secret, answer);
      case Request.Unanswerable other -> text(other.explanation());
    };
  }

  private static @Nullable Notice notice(List<RequestCard> cards) {
    if (cards.isEmpty()) {
      return null;
    }
    RequestCard card =
        cards.stream().filter(RequestCard::waits).findFirst().orElse(cards.getLast());
    if (card.note().isEmpty()) {
      return null;
    }
    return switch (card.state()) {
      case OPEN, ANSWERING -> new Notice(Tone.WARN, card.note());
      case ANSWERED -> new Notice(Tone.INFO, card.note() + subject(card.request()));
      case EXPIRED -> new Notice(Tone.WARN, "Expired. " + card.note() + subject(card.request()));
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
