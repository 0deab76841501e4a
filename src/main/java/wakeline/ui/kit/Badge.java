package wakeline.ui.kit;

import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** Shows a state as text, an icon and a colour, so that colour never stands alone. */
public record Badge(String text, Ikon icon, Tone tone) {
  public static final Badge NOT_SEEN = new Badge("Not seen", Feather.EYE_OFF, Tone.WARN);

  public static Badge neutral(String text, Ikon icon) {
    return new Badge(text, icon, Tone.INFO);
  }
}
