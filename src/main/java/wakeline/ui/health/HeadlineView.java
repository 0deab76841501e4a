package wakeline.ui.health;

import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Rows.across;
import static wakeline.ui.kit.Widgets.iconButton;
import static wakeline.ui.kit.Widgets.optionalText;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import wakeline.ui.guard.RestartControl;
import wakeline.ui.kit.Icons;

/** Shows the overall health level and the Restart button above every page. */
final class HeadlineView extends VBox {

  HeadlineView(HealthViewModel model, RestartControl restart) {
    ObservableValue<Headline> headline = model.snapshot().map(Headline::of);
    var icon = Icons.blank();
    StackPane disc = styled(new StackPane(icon), "toned", "verdict-icon");
    headline
        .map(Headline::badge)
        .subscribe(
            badge -> {
              icon.setIconCode(badge.icon());
              badge.tone().applyTo(disc);
            });
    Label level = optionalText(headline.map(it -> it.badge().text()), "verdict");
    level.setId("verdict");
    var labels = new VBox(level, optionalText(headline.map(Headline::message), Styles.TEXT_MUTED));
    styled(this, "headline");
    getChildren()
        .addAll(
            across(
                disc,
                growing(labels),
                iconButton(Feather.REFRESH_CW, "Check now", model::checkNow),
                restart.button()),
            restart.progress());
  }
}
