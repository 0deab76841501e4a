package wakeline.ui.health;

import static wakeline.ui.health.Pieces.across;
import static wakeline.ui.health.Pieces.aside;
import static wakeline.ui.health.Pieces.badge;
import static wakeline.ui.health.Pieces.line;
import static wakeline.ui.health.Pieces.wide;
import static wakeline.ui.kit.Widgets.shownWhen;
import static wakeline.ui.kit.Widgets.spacer;
import static wakeline.ui.kit.Widgets.styled;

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
import wakeline.health.Report;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;
import wakeline.ui.kit.Widgets;

/** The six rows, the conflicts between their witnesses, and this week's crashes and kills. */
final class OverviewPage extends VBox {

  OverviewPage(HealthViewModel model, Consumer<String> openSetting) {
    ObservableValue<Sight> sight = model.sight();
    ObservableValue<List<String>> conflicts =
        sight.map(it -> it.report().map(Report::conflicts).orElse(List.of()));
    VBox incidents =
        Keyed.children(
            Pieces.list(), sight.map(Incident::of), Incident::by, it -> incident(it, openSetting));
    VBox parts =
        Keyed.children(Pieces.list(), sight.map(PartLine::of), PartLine::part, OverviewPage::part);
    var lists = styled(new VBox(), "stack");
    ObservableValue<Boolean> urgent =
        sight.map(it -> PartLine.of(it).stream().anyMatch(PartLine::troubled));
    // What is wrong now comes before what went wrong earlier.
    urgent.subscribe(
        now ->
            lists
                .getChildren()
                .setAll(now ? List.of(parts, incidents) : List.of(incidents, parts)));
    getChildren()
        .addAll(
            across(shouldRun(model), spacer(), aside(sight.map(OverviewPage::checked))),
            Keyed.children(Pieces.column("stack"), conflicts, text -> text, OverviewPage::conflict),
            lists);
  }

  private static Node shouldRun(HealthViewModel model) {
    var box = new CheckBox("This gateway should be running: raise an alarm if it is stopped");
    box.setId("should-run");
    box.setWrapText(true);
    model.shouldRun().subscribe(box::setSelected);
    box.setOnAction(_ -> model.markShouldRun(box.isSelected()));
    return box;
  }

  private static String checked(Sight sight) {
    return sight.look().map(it -> "Checked at " + Times.format("HH:mm:ss", it.at())).orElse("");
  }

  private static Node conflict(ObservableValue<String> text) {
    return Widgets.banner(text.map(it -> new Notice(Tone.WARN, "Conflicting evidence. " + it)));
  }

  private static Node part(ObservableValue<PartLine> part) {
    String title = part.getValue().part().title();
    var chevron = Icons.blank();
    var open = styled(new ToggleButton("", chevron), Styles.BUTTON_ICON, Styles.FLAT, "chevron");
    open.setAccessibleText("Evidence on " + title);
    open.visibleProperty().bind(part.map(it -> !it.clues().isEmpty()));
    open.selectedProperty()
        .subscribe(now -> chevron.setIconCode(now ? Feather.CHEVRON_UP : Feather.CHEVRON_DOWN));
    part.map(PartLine::troubled).subscribe(open::setSelected);

    Label advice = line(part.map(PartLine::advice), "advice");
    advice.setGraphic(Icons.of(Feather.ARROW_RIGHT));
    VBox clues =
        Keyed.children(
            Pieces.column("clues"),
            part.map(PartLine::clues),
            clue -> List.of(clue.source(), clue.text()),
            OverviewPage::clue);
    var name =
        new VBox(Widgets.text(title, Styles.TEXT_BOLD), badge(part.map(PartLine::badge), "state"));
    var words =
        new VBox(
            across(wide(line(part.map(PartLine::summary))), aside(part.map(PartLine::age))),
            advice,
            shownWhen(open.selectedProperty().and(clues.visibleProperty()), new VBox(clues)));
    return Pieces.row(
        styled(across(styled(name, "name"), wide(styled(words, "words")), open), "top"));
  }

  private static Node clue(ObservableValue<PartLine.Clue> clue) {
    return new VBox(
        across(
            wide(line(clue.map(PartLine.Clue::source), Styles.TEXT_MUTED, "code")),
            aside(clue.map(PartLine.Clue::age))),
        line(clue.map(PartLine.Clue::text)));
  }

  private static Node incident(ObservableValue<Incident> incident, Consumer<String> openSetting) {
    var heading = across(badge(incident.map(Incident::badge), Styles.TEXT_BOLD), spacer());
    incident
        .getValue()
        .remedy()
        .map(it -> Widgets.button(it.label(), () -> openSetting.accept(it.key()), Styles.SMALL))
        .ifPresent(heading.getChildren()::add);
    return Pieces.row(
        heading,
        line(incident.map(Incident::latest)),
        line(incident.map(Incident::advice), Styles.TEXT_MUTED),
        Pieces.details("Stacks", incident.map(Incident::stacks)));
  }
}
