package wakeline.ui.inbox;

import static wakeline.ui.kit.Interactions.disabledWhen;
import static wakeline.ui.kit.Interactions.singleClicksOnly;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.hiddenWhileEmpty;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.unshrinkable;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.closeButton;
import static wakeline.ui.kit.Widgets.isPresent;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.optionalText;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;
import wakeline.chat.model.Request;
import wakeline.chat.view.RequestCard;
import wakeline.inbox.InboxItem;
import wakeline.loop.Durations;
import wakeline.ui.chat.request.RequestForms;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Texts;
import wakeline.ui.kit.TimeText;
import wakeline.ui.kit.Tone;

/** Shows one item, with the form that answers it if it is an approval or a question. */
final class InboxCard extends VBox {
  private final ObservableValue<InboxEntry> entry;
  private final FxBridge bridge;
  private final Label time = unshrinkable(label("", Styles.TEXT_MUTED, Styles.TEXT_SMALL));
  private boolean tickScheduled;

  InboxCard(ObservableValue<InboxEntry> entry, FxBridge bridge, Consumer<InboxEntry> open) {
    this.entry = entry;
    this.bridge = bridge;
    ObservableValue<InboxItem> item = entry.map(InboxEntry::item);
    InboxItem.Kind kind = item.getValue().kind();
    FontIcon icon = Icons.blank();
    Label place = growing(label("", Styles.TEXT_BOLD));
    place.textProperty().bind(entry.map(InboxEntry::place));
    HBox header =
        actionRow(
            icon,
            place,
            time,
            smallButton(openText(item.getValue()), () -> open.accept(entry.getValue())));
    if (!kind.needsUser()) {
      header
          .getChildren()
          .add(
              singleClicksOnly(
                  styled(closeButton("Dismiss", () -> entry.getValue().dismiss()), Styles.SMALL)));
    }
    ObservableValue<@Nullable Request> answerable =
        item.map(
            it ->
                it.card().map(RequestCard::request).filter(InboxCard::canBeAnswered).orElse(null));
    var form = new VBox();
    // The form is kept while only its state changes, so a typed answer outlives a failed send.
    answerable.subscribe(
        request ->
            form.getChildren()
                .setAll(
                    request == null
                        ? List.of()
                        : List.of(
                            RequestForms.create(
                                request, answer -> entry.getValue().answer(request, answer)))));
    disabledWhen(entry.map(it -> !it.reachable() || isAnswering(it.item())), form);
    var summary =
        styled(
            new VBox(
                text(item.map(it -> it.summary().headline())),
                optionalText(item.map(InboxCard::detail), "detail")),
            "summary");
    getStyleClass().addAll("panel", "inbox-card");
    getChildren()
        .addAll(
            header,
            shownWhen(isPresent(answerable).map(it -> !it), summary),
            hiddenWhileEmpty(form),
            banner(entry.map(InboxCard::notice)));
    item.subscribe(
        now -> {
          Tone tone = InboxPane.toneOf(now);
          icon.setIconCode(tone.icon());
          tone.applyTo(this);
          showTime();
        });
    sceneProperty().subscribe(() -> showTime());
  }

  /** A password is typed only in its chat, where the form takes the focus from the message box. */
  private static boolean canBeAnswered(Request request) {
    return request instanceof Request.Approval || request instanceof Request.Questions;
  }

  private static boolean isAnswering(InboxItem item) {
    return item.card().filter(it -> it.state() == RequestCard.State.ANSWERING).isPresent();
  }

  private static String detail(InboxItem item) {
    String text = item.summary().text();
    return item.kind().isRequest() ? RequestForms.escapeInvisible(text) : Texts.oneLine(text);
  }

  private static @Nullable Notice notice(InboxEntry entry) {
    InboxItem item = entry.item();
    if (!item.kind().isRequest()) {
      return null;
    }
    if (isAnswering(item)) {
      return Notice.info("Sending your answer…");
    }
    if (!entry.reachable()) {
      return Notice.warn(
          "This was waiting when the gateway was last seen. It can be answered once the gateway is connected.");
    }
    return item.card()
        .map(it -> Notice.warn(it.note()))
        .orElse(
            Notice.info(
                "Wakeline cannot tell whether Hermes still waits for this. Open the chat to find out."))
        .orNullIfEmpty();
  }

  private void showTime() {
    InboxItem item = entry.getValue().item();
    time.setText(
        item.kind().isRequest()
            ? timeLeft(item.deadline(), Instant.now())
            : TimeText.date(item.at()));
    if (getScene() != null && item.deadline().isPresent() && !tickScheduled) {
      tickScheduled = true;
      bridge.schedule(
          Duration.ofSeconds(1),
          () -> {
            tickScheduled = false;
            showTime();
          });
    }
  }

  /** Hermes does not say when it raised a request, so the time may be shorter than this. */
  static String timeLeft(Optional<Instant> deadline, Instant now) {
    return deadline
        .map(it -> Duration.between(now, it).truncatedTo(ChronoUnit.SECONDS))
        .map(
            left ->
                left.isPositive()
                    ? "At most " + Durations.format(left) + " left"
                    : "The time to answer is probably up")
        .orElse("Time left is unknown");
  }

  private static String openText(InboxItem item) {
    if (item.chat().isPresent()) {
      return "Open chat";
    }
    return item.kind() == InboxItem.Kind.JOB ? "Open Jobs" : "Open Health";
  }
}
