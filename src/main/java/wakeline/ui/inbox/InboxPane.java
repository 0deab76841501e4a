package wakeline.ui.inbox;

import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.hiddenWhileEmpty;
import static wakeline.ui.kit.Layouts.paneHeading;
import static wakeline.ui.kit.Layouts.scrollingPage;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.spacer;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.emptyState;
import static wakeline.ui.kit.Widgets.optionalText;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import wakeline.gateway.SavedConnection;
import wakeline.inbox.InboxItem;
import wakeline.ui.gateways.GatewayOverview;
import wakeline.ui.gateways.GatewaySummary;
import wakeline.ui.gateways.LinkStatusText;
import wakeline.ui.kit.ChildLists;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;
import wakeline.ui.kit.Widgets;

/** Lists what needs the user and what has happened unseen, on all gateways. */
public final class InboxPane extends BorderPane {

  /** Calls {@code open} with an item that the user wants to see, and its connection's id. */
  public InboxPane(GatewayOverview overview, FxBridge bridge, BiConsumer<String, InboxItem> open) {
    ObservableValue<List<InboxEntry>> entries = overview.gateways().map(InboxEntry::of);
    ObservableValue<List<InboxEntry>> waiting =
        entries.map(all -> all.stream().filter(it -> it.item().kind().needsUser()).toList());
    ObservableValue<List<InboxEntry>> events =
        entries.map(all -> all.stream().filter(it -> !it.item().kind().needsUser()).toList());
    ObservableValue<List<Notice>> unseen =
        overview.gateways().map(all -> all.stream().flatMap(it -> whyUnseen(it).stream()).toList());
    Function<ObservableValue<InboxEntry>, Node> card =
        entry ->
            new InboxCard(
                entry, bridge, it -> open.accept(it.connection().saved().id(), it.item()));
    Button dismissAll =
        smallButton("Dismiss all", () -> events.getValue().forEach(InboxEntry::dismiss));
    VBox empty =
        emptyState(
            Feather.INBOX,
            "Nothing needs you",
            "Approvals, questions, replies that you have not seen, job results and alarms appear here.");
    var page =
        new VBox(
            paneHeading("Inbox", "What needs you, and what is new, on all your gateways."),
            hiddenWhileEmpty(
                ChildLists.bind(styled(new VBox(), "section"), unseen, Widgets::banner)),
            section(actionRow(text("Needs you", Styles.TITLE_4)), waiting, card),
            section(
                actionRow(text("New since you last looked", Styles.TITLE_4), spacer(), dismissAll),
                events,
                card),
            shownWhen(
                unseen.flatMap(notices -> entries.map(all -> all.isEmpty() && notices.isEmpty())),
                empty),
            optionalText(
                overview.connections().map(it -> pausedNote(it.paused())), Styles.TEXT_MUTED));
    addStylesheet(styled(this, "inbox"), InboxPane.class, "inbox.css");
    setCenter(scrollingPage(page));
  }

  public static Tone toneOf(InboxItem item) {
    return switch (item.summary().level()) {
      case GOOD -> Tone.GOOD;
      case WARN -> Tone.WARN;
      case BAD -> Tone.BAD;
    };
  }

  private static Node section(
      Node heading,
      ObservableValue<List<InboxEntry>> entries,
      Function<ObservableValue<InboxEntry>, Node> card) {
    VBox cards =
        ChildLists.bindByKey(styled(new VBox(), "section"), entries, InboxEntry::key, card);
    return shownWhen(
        entries.map(all -> !all.isEmpty()), styled(new VBox(heading, cards), "section"));
  }

  private static Optional<Notice> whyUnseen(GatewaySummary gateway) {
    String name = "“" + gateway.name() + "”";
    if (gateway.isConnected()) {
      return Optional.of(gateway.watchProblem())
          .filter(it -> !it.isEmpty())
          .map(it -> Notice.warn("More may be waiting on " + name + ". " + it))
          .or(
              () ->
                  Optional.of(Notice.info("Checking " + name + "…"))
                      .filter(_ -> !gateway.checked()));
    }
    LinkStatusText status = LinkStatusText.of(gateway.link(), Instant.EPOCH);
    String cause = gateway.link().failure() == null ? "" : " " + status.detail();
    return Optional.of(
        Notice.warn(
            "Wakeline cannot reach "
                + name
                + ", so more may be waiting there. "
                + status.state()
                + "."
                + cause));
  }

  private static String pausedNote(List<SavedConnection> paused) {
    return paused.isEmpty()
        ? ""
        : paused.stream()
            .map(SavedConnection::name)
            .collect(
                Collectors.joining(", ", "Wakeline is not watching these paused gateways: ", "."));
  }
}
