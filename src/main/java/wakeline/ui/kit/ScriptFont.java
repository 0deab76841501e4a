package wakeline.ui.kit;

import java.text.Bidi;
import java.util.regex.Pattern;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextInputControl;
import javafx.scene.text.Text;
import wakeline.desktop.OperatingSystem;

/**
 * Keeps Hebrew, Arabic and Persian in order on Linux. Where a right-to-left phrase needs two fonts,
 * as when its letters are in one and its commas in another, JavaFX 26 sets the parts from the left.
 * A control that holds such text therefore takes a font that has both.
 */
public final class ScriptFont {
  private static final String STYLE_CLASS = "right-to-left-font";

  /** The right-to-left letters in that font. A word with any other would itself come in parts. */
  private static final Pattern COVERED =
      Pattern.compile("[\\p{InHebrew}\\u060C-\\u0655\\u0660-\\u066D\\u06F0-\\u06F9پچژکگی\\u200F]+");

  private ScriptFont() {}

  public static <L extends Labeled> L fitting(L label) {
    return follow(label, label.textProperty());
  }

  public static <T extends TextInputControl> T fitting(T input) {
    return follow(input, input.textProperty());
  }

  public static Text fitting(Text text) {
    return follow(text, text.textProperty());
  }

  private static <N extends Node> N follow(N node, ObservableValue<String> text) {
    if (OperatingSystem.current() == OperatingSystem.LINUX) {
      text.map(ScriptFont::isNeeded)
          .orElse(false)
          .subscribe(
              needed -> {
                if (needed) {
                  node.getStyleClass().add(STYLE_CLASS);
                } else {
                  node.getStyleClass().remove(STYLE_CLASS);
                }
              });
    }
    return node;
  }

  private static boolean isNeeded(String text) {
    return hasRightToLeft(text) && !hasRightToLeft(COVERED.matcher(text).replaceAll(""));
  }

  public static boolean hasRightToLeft(String text) {
    return Bidi.requiresBidi(text.toCharArray(), 0, text.length());
  }
}
