package wakeline.ui.kit;

import javafx.scene.text.Font;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.feather.FeatherIkonHandler;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * Creates icons that have their font from the start. Ikonli sets the font through CSS, but a button
 * measures its icon before CSS runs, and JavaFX then opens every font on the machine in search of
 * the glyph.
 */
public final class Icons {
  private static final String FAMILY = new FeatherIkonHandler().getFontFamily();

  private Icons() {}

  public static FontIcon of(Ikon glyph) {
    var icon = new FontIcon(glyph);
    icon.setFont(Font.font(FAMILY, icon.getIconSize()));
    return icon;
  }

  /** Creates an icon whose glyph is set later. */
  public static FontIcon blank() {
    // Ikonli loads the font with the first glyph.
    return of(Feather.MINUS);
  }
}
