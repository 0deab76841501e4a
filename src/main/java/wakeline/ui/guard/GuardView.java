package wakeline.ui.guard;

import static wakeline.ui.kit.Forms.help;
import static wakeline.ui.kit.Interactions.singleClicksOnly;
import static wakeline.ui.kit.Layouts.fold;
import static wakeline.ui.kit.Layouts.ruledCard;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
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
import wakeline.health.guard.GuardStatus.Phase;
import wakeline.health.guard.InAppGuard;
import wakeline.health.guard.TargetState;
import wakeline.ui.kit.ChildLists;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.TimeText;
import wakeline.ui.kit.Tone;

/**
 * Shows the guard's switch, the state of each target, its settings and the end of its audit log.
 */
public final class GuardView extends VBox {
  private static final int MAX_AUDIT_ENTRIES = 30;

  public GuardView(InAppGuard guard, Optional<ChatService> chats, FxBridge bridge) {

    ObservableValue<GuardPreferences> preferences = bridge.observe(guard.preferences());
    ObservableValue<GuardStatus> status = bridge.observe(guard.status());
    ObservableValue<String> problem = bridge.observe(guard.error());
    var draft = new GuardSettingsDraft(preferences, guard::save);
    TitledPane settings =
        denseFold(
            "", new GuardSettingsForm(draft, chats.map(it -> bridge.observe(it.listState()))));
    settings
        .textProperty()
        .bind(draft.unchanged().map(same -> same ? "Settings" : "Settings (not saved yet)"));

    String help =
        "The guard checks the gateway service from outside, so it notices a crash or a freeze.";
    GuardRows.addHeading(this, "Guard", help, toggle(guard, preferences));
    getChildren()
        .addAll(
            banner(preferences.flatMap(saved -> status.map(now -> GuardText.summary(saved, now)))),
            targets(status),
            settings,
            banner(problem.map(it -> Notice.bad(it).orNullIfEmpty())),
            audit(status.map(GuardStatus::audit), guard.folder()));
  }

  private static Node toggle(InAppGuard guard, ObservableValue<GuardPreferences> preferences) {
    Button toggle =
        button(
            "",
            () -> {
              GuardPreferences now = preferences.getValue();
              guard.save(new GuardPreferences(!now.on(), now.settings(), now.chatId()));
            });
    toggle.setId("guard-switch");
    toggle.textProperty().bind(preferences.map(it -> it.on() ? "Turn off" : "Turn on"));
    toggle.accessibleTextProperty().bind(toggle.textProperty().concat(" the guard"));
    return singleClicksOnly(toggle);
  }

  /** Shows states only while the guard is checking, so that an old pass does not look current. */
  private static Node targets(ObservableValue<GuardStatus> status) {
    VBox card = ChildLists.bind(ruledCard(), status.map(GuardView::targetRows), row -> row);
    return shownWhen(
        status.map(it -> it.phase() == Phase.WAITING || it.phase() == Phase.WATCHING), card);
  }

  private static List<Node> targetRows(GuardStatus status) {
    return status.phase() == Phase.WATCHING
        ? status.states().entrySet().stream().map(GuardView::target).toList()
        : List.of(
            GuardRows.marked(
                Tone.INFO, "Gateway service", "The guard has not checked it yet.", ""));
  }

  private static Node target(Map.Entry<String, TargetState> target) {
    Notice notice = GuardText.targetState(target.getValue());
    String name = target.getKey().equals(TargetState.GATEWAY) ? "Gateway service" : target.getKey();
    return row(notice.tone(), name, notice.text(), target.getValue().at());
  }

  private static Node audit(ObservableValue<List<AuditEntry>> audit, String folder) {
    VBox list = styled(new VBox(), "rows");
    TitledPane fold = denseFold("Audit log", list);
    ChildLists.bind(
        list, audit.when(fold.expandedProperty()).map(it -> entryRows(it, folder)), row -> row);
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
    rows.add(GuardRows.plain(help(note)));
    return rows;
  }

  private static Node row(Tone tone, String title, String detail, Instant at) {
    return GuardRows.marked(tone, title, detail, TimeText.format("d MMM HH:mm:ss", at));
  }

  private static TitledPane denseFold(String title, Node content) {
    return styled(fold(title, content), Styles.DENSE, "guard-fold");
  }
}
