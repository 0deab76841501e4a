package wakeline.ui.kit;

import java.util.Locale;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** How good or bad something is. Each tone has an icon, so that colour never stands alone. */
public enum Tone {
  INFO(Feather.INFO),
  GOOD(Feather.CHECK_CIRCLE),
  WARN(Feather.ALERT_TRIANGLE),
  BAD(Feather.X_OCTAGON);

  // Ikonli's icons are enum constants behind an interface.
  @SuppressWarnings("ImmutableEnumChecker")
  private final Ikon icon;

  Tone(Ikon icon) {
    this.icon = icon;
  }

  public Ikon icon() {
    return icon;
  }

  /** Gives the node this tone's pseudo-class, such as {@code :warn}, and no other tone's. */
  public void applyTo(Node node) {
    for (Tone tone : values()) {
      node.pseudoClassStateChanged(
          PseudoClass.getPseudoClass(tone.name().toLowerCase(Locale.ROOT)), tone == this);
    }
  }
}
