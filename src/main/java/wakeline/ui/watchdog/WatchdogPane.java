package wakeline.ui.watchdog;

import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import wakeline.ui.kit.Tone;
import wakeline.ui.kit.Widgets;

/** The form for the loop watchdog. Its actions and the last save's result are always in view. */
public final class WatchdogPane extends BorderPane {

  public WatchdogPane(WatchdogViewModel model) {
    getStyleClass().add("watchdog-pane");
    Widgets.addStylesheet(this, WatchdogPane.class, "watchdog.css");

    var page =
        new VBox(
            heading(),
            banner(model.obstacle(), button("Try again", model::refresh, Styles.SMALL)),
            banner(model.ignored()),
            outlook(model),
            form(model));
    var scroll = new ScrollPane(styled(new StackPane(styled(page, "page")), "page-holder"));
    scroll.setFitToWidth(true);
    scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    setCenter(scroll);
    setBottom(footer(model));

    // Tab can reach a field that a short window has scrolled out of view.
    for (Node row : page.lookupAll(".setting")) {
      row.focusWithinProperty().subscribe(focused -> reveal(scroll, row, focused));
    }
  }

  private static void reveal(ScrollPane scroll, Node row, boolean focused) {
    Node content = scroll.getContent();
    double viewport = scroll.getViewportBounds().getHeight();
    double slack = content.getLayoutBounds().getHeight() - viewport;
    if (focused && viewport > 0 && slack > 0) {
      var bounds = content.sceneToLocal(row.localToScene(row.getLayoutBounds()));
      double top = Math.max(scroll.getVvalue() * slack, bounds.getMaxY() - viewport);
      scroll.setVvalue(Math.min(top, bounds.getMinY()) / slack);
    }
  }

  private static Node heading() {
    return styled(
        new VBox(
            text("Watchdog", Styles.TITLE_2),
            text(
                "Guards “hermes gateway”, the process that runs your messaging platforms and"
                    + " scheduled jobs. It does not watch “hermes serve”.",
                Styles.TEXT_MUTED)),
        "heading");
  }

  private static Node outlook(WatchdogViewModel model) {
    var icon = new FontIcon();
    Label sentence = text("", "outlook-sentence");
    Label detail = text("", Styles.TEXT_MUTED);
    model
        .ignored()
        .subscribe(
            ignored ->
                detail.setText(
                    ignored == null
                        ? "Changes apply once “hermes gateway” restarts."
                        : "These settings need a newer Hermes."));
    HBox outlook =
        styled(
            new HBox(
                styled(new StackPane(icon), "outlook-icon"),
                styled(new VBox(sentence, detail), "outlook-words")),
            "panel",
            "outlook");
    model
        .outlook()
        .subscribe(
            now -> {
              sentence.setText(now.text());
              icon.setIconCode(now.tone() == Tone.INFO ? Feather.SHIELD : now.tone().icon());
              now.tone().applyTo(outlook);
            });
    return outlook;
  }

  private static Node form(WatchdogViewModel model) {
    VBox form = styled(Widgets.card(), "settings");
    for (SettingDraft draft : model.drafts()) {
      form.getChildren().add(new SettingRow(draft, model.saving(), model::save));
    }
    form.getChildren().getFirst().getStyleClass().add("first");
    return form;
  }

  private static Node footer(WatchdogViewModel model) {
    Label status = text("", Styles.TEXT_MUTED);
    status.textProperty().bind(model.status());
    Widgets.shownWhen(model.status().map(text -> !text.isEmpty()), status);

    Button reset = button("Reset to defaults", model::resetAll);
    reset.disableProperty().bind(model.cannotReset());
    Button discard = button("Discard", model::discard);
    discard.disableProperty().bind(model.cannotDiscard());
    Button save = button("Save", model::save, Styles.ACCENT, "save");
    save.disableProperty().bind(model.cannotSave());

    HBox actions = styled(new HBox(reset, Widgets.spacer(), discard, save), "actions");
    VBox content = styled(new VBox(banner(model.result()), status, actions), "page");
    return styled(new StackPane(content), "page-footer");
  }
}
