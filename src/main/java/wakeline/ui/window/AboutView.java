package wakeline.ui.window;

import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import javafx.scene.layout.VBox;
import wakeline.desktop.Versions;
import wakeline.ui.kit.Logo;

/** Says what Wakeline is, and which version is running. */
final class AboutView extends VBox {

  AboutView(Runnable showLicences) {
    styled(this, "about");
    getChildren()
        .addAll(
            new Logo(72),
            text(Versions.app(), Styles.TITLE_3),
            text(
                "A client for the Hermes Agent gateway, for laptops that sleep and roam. It is"
                    + " independent of Nous Research."),
            text(String.join("\n", Versions.platform()), Styles.TEXT_MUTED, Styles.TEXT_SMALL),
            button("Licences of included software", showLicences));
  }
}
