package wakeline.ui.health;

import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.hiddenWhileEmpty;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.spacer;
import static wakeline.ui.kit.Rows.across;
import static wakeline.ui.kit.Rows.aside;
import static wakeline.ui.kit.Rows.badge;
import static wakeline.ui.kit.Rows.details;
import static wakeline.ui.kit.Rows.row;
import static wakeline.ui.kit.Rows.rowList;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.optionalText;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import wakeline.health.HealthReport;
import wakeline.ui.health.ComponentRow.EvidenceRow;
import wakeline.ui.kit.ChildLists;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.TimeText;

/** Answers the three questions, and then shows the trends and the evidence on each component. */
final class OverviewPage extends VBox {

  OverviewPage(HealthViewModel model, Consumer<String> openSetting) {
    ObservableValue<HealthSnapshot> snapshot = model.snapshot();
    ObservableValue<List<String>> conflicts =
        snapshot.map(it -> it.report().map(HealthReport::conflicts).orElse(List.of()));
    VBox incidents =
        rowList(snapshot.map(Incident::of), Incident::watchdog, it -> incident(it, openSetting));
    VBox components =
        rowList(snapshot.map(ComponentRow::of), ComponentRow::component, OverviewPage::component);
    ObservableValue<Boolean> alarmMatters =
        model.shouldRun().flatMap(on -> snapshot.map(it -> on || !it.hasNoService()));

    getChildren()
        .addAll(
            rowList(snapshot.map(Answer::of), Answer::question, OverviewPage::answer),
            ChildLists.bindByKey(
                hiddenWhileEmpty(styled(new VBox(), "stack")),
                conflicts,
                text -> text,
                OverviewPage::conflict),
            incidents,
            new UptimeView(model.uptime(), model.uptimeRange()),
            new RoundTripView(model.roundTrips()),
            across(
                text("Details", Styles.TITLE_4),
                spacer(),
                aside(snapshot.map(OverviewPage::checked))),
            components,
            shownWhen(alarmMatters, shouldRun(model)));
  }

  private static Node answer(ObservableValue<Answer> answer) {
    Label state = badge(answer.map(Answer::badge), "state");
    state.setMinWidth(0);
    var question = new VBox(text(answer.getValue().question(), Styles.TEXT_BOLD), state);
    return row(
        styled(
            across(styled(question, "name"), growing(optionalText(answer.map(Answer::text)))),
            "top"));
  }

  private static Node shouldRun(HealthViewModel model) {
    var box = new CheckBox("Raise an alarm if the gateway service is stopped");
    box.setId("should-run");
    box.setWrapText(true);
    model.shouldRun().subscribe(box::setSelected);
    box.setOnAction(_ -> model.markShouldRun(box.isSelected()));
    return box;
  }

  private static String checked(HealthSnapshot snapshot) {
    return snapshot
        .check()
        .map(it -> "Checked at " + TimeText.format("HH:mm:ss", it.at()))
        .orElse("");
  }

  private static Node conflict(ObservableValue<String> text) {
    return banner(text.map(it -> Notice.warn("Two sources disagree. " + it)));
  }

  private static Node component(ObservableValue<ComponentRow> component) {
    String title = component.getValue().component().title();
    var chevron = Icons.blank();
    var open = styled(new ToggleButton("", chevron), Styles.BUTTON_ICON, Styles.FLAT, "chevron");
    open.setAccessibleText("Evidence on " + title);
    open.visibleProperty().bind(component.map(it -> !it.evidence().isEmpty()));
    open.selectedProperty()
        .subscribe(now -> chevron.setIconCode(now ? Feather.CHEVRON_UP : Feather.CHEVRON_DOWN));
    component.map(ComponentRow::needsAttention).subscribe(open::setSelected);

    Label advice = optionalText(component.map(ComponentRow::advice), "advice");
    advice.setGraphic(Icons.of(Feather.ARROW_RIGHT));
    VBox evidence =
        ChildLists.bindByKey(
            hiddenWhileEmpty(styled(new VBox(), "clues")),
            component.map(ComponentRow::evidence),
            it -> List.of(it.source(), it.text()),
            OverviewPage::evidenceRow);
    var name =
        new VBox(text(title, Styles.TEXT_BOLD), badge(component.map(ComponentRow::badge), "state"));
    var labels =
        new VBox(
            across(
                growing(optionalText(component.map(ComponentRow::summary))),
                aside(component.map(ComponentRow::age))),
            advice,
            shownWhen(open.selectedProperty().and(evidence.visibleProperty()), new VBox(evidence)));
    return row(styled(across(styled(name, "name"), growing(styled(labels, "words")), open), "top"));
  }

  private static Node evidenceRow(ObservableValue<EvidenceRow> item) {
    return new VBox(
        across(
            growing(optionalText(item.map(EvidenceRow::source), Styles.TEXT_MUTED, "code")),
            aside(item.map(EvidenceRow::age))),
        optionalText(item.map(EvidenceRow::text)));
  }

  private static Node incident(ObservableValue<Incident> incident, Consumer<String> openSetting) {
    var heading = across(badge(incident.map(Incident::badge), Styles.TEXT_BOLD), spacer());
    incident
        .getValue()
        .settingLink()
        .map(it -> smallButton(it.label(), () -> openSetting.accept(it.key())))
        .ifPresent(heading.getChildren()::add);
    return row(
        heading,
        optionalText(incident.map(Incident::latest)),
        optionalText(incident.map(Incident::advice), Styles.TEXT_MUTED),
        details("Stack traces", incident.map(Incident::stacks)));
  }
}
