package wakeline.ui.guard;

import static wakeline.ui.kit.Interactions.singleClicksOnly;
import static wakeline.ui.kit.Layouts.card;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TitledPane;
import javafx.scene.layout.VBox;
import wakeline.chat.ChatService;
import wakeline.health.guard.AuditEntry;
import wakeline.health.guard.GuardPreferences;
import wakeline.health.guard.GuardStatus;
import wakeline.health.guard.InAppGuard;
import wakeline.health.guard.TargetState;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;

/** The guard: its switch, how each target stands, its settings and the end of its audit log. */
public final class GuardView extends VBox {
  private static final int MAX_AUDIT_ENTRIES = 30;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("d MMM HH:mm:ss", Locale.ENGLISH);

  public GuardView(InAppGuard guard, Optional<ChatService> chats, FxBridge bridge) {
    getStyleClass().add("guard-section");
    addStylesheet(this, GuardView.class, "guard.css");
    ObservableValue<GuardPreferences> choice = bridge.observe(guard.preferences());
    ObservableValue<GuardStatus> status = bridge.observe(guard.status());
    ObservableValue<String> problem = bridge.observe(guard.error());
    var draft = new GuardSettingsDraft(choice, guard::save);
    TitledPane settings =
        fold("", new GuardSettingsForm(draft, chats.map(it -> bridge.observe(it.listState()))));
    settings
        .textProperty()
        .bind(draft.unchanged().map(same -> same ? "Settings" : "Settings (not saved yet)"));

    getChildren()
        .addAll(
            GuardRows.heading(
                "Guard",
                "Checks from outside, so it works when the gateway does not.",
                toggle(guard, choice)),
            banner(choice.flatMap(chosen -> status.map(now -> GuardText.summary(chosen, now)))),
            targets(status),
            settings,
            banner(problem.map(it -> Notice.bad(it).orNullIfEmpty())),
            audit(status.map(GuardStatus::audit), guard.folder()));
  }

  private static Node toggle(InAppGuard guard, ObservableValue<GuardPreferences> choice) {
    Button toggle =
        button(
            "",
            () -> {
              GuardPreferences now = choice.getValue();
              guard.save(new GuardPreferences(!now.on(), now.settings(), now.chatId()));
            });
    toggle.setId("guard-switch");
    toggle.textProperty().bind(choice.map(it -> it.on() ? "Turn off" : "Turn on"));
    toggle.accessibleTextProperty().bind(toggle.textProperty().concat(" the guard"));
    return singleClicksOnly(toggle);
  }

  /** A pass from before a sleep must not look like today's. */
  private static Node targets(ObservableValue<GuardStatus> status) {
    VBox card = styled(card(), "guard-rows");
    status.subscribe(
        now ->
            GuardRows.fill(
                card,
                now.phase() == GuardStatus.Phase.WATCHING
                    ? now.states().entrySet().stream().map(GuardView::target).toList()
                    : List.of(row(Tone.INFO, "Gateway", "Not checked yet.", ""))));
    return shownWhen(
        status.map(
            it ->
                it.phase() == GuardStatus.Phase.WAITING
                    || it.phase() == GuardStatus.Phase.WATCHING),
        card);
  }

  private static Node target(Map.Entry<String, TargetState> target) {
    Notice notice = GuardText.targetState(target.getValue());
    String name = target.getKey().equals(TargetState.GATEWAY) ? "Gateway" : target.getKey();
    return row(notice.tone(), name, notice.text(), target.getValue().at());
  }

  private static Node audit(ObservableValue<List<AuditEntry>> audit, String folder) {
    VBox list = styled(new VBox(), "guard-rows");
    TitledPane fold = fold("Audit log", list);
    fold.expandedProperty()
        .flatMap(open -> open ? audit : null)
        .subscribe(
            entries -> {
              if (entries != null) {
                GuardRows.fill(list, entryRows(entries, folder));
              }
            });
    return fold;
  }

  private static List<Node> entryRows(List<AuditEntry> entries, String folder) {
    var rows = new ArrayList<Node>();
    entries.stream()
        .limit(MAX_AUDIT_ENTRIES)
        .forEach(it -> rows.add(row(GuardText.tone(it), it.title(), it.text(), it.at())));
    String note =
        entries.isEmpty()
            ? "Failed checks, restarts, alarms and recoveries appear here while the guard is on."
            : "The whole log, and the state for other tools, are in " + folder;
    rows.add(GuardRows.plain(text(note, Styles.TEXT_MUTED, Styles.TEXT_SMALL)));
    return rows;
  }

  private static Node row(Tone tone, String title, String detail, Instant at) {
    return row(tone, title, detail, TIME.format(at.atZone(ZoneId.systemDefault())));
  }

  private static Node row(Tone tone, String title, String detail, String remark) {
    return GuardRows.marked(
        tone, new VBox(text(title, Styles.TEXT_BOLD), text(detail, Styles.TEXT_MUTED)), remark);
  }

  private static TitledPane fold(String title, Node content) {
    var fold = new TitledPane(title, content);
    fold.setExpanded(false);
    fold.setAnimated(false);
    return styled(fold, Styles.DENSE, "guard-fold");
  }
}
