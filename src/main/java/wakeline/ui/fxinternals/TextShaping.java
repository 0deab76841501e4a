package wakeline.ui.fxinternals;

import com.sun.javafx.text.GlyphLayout;
import com.sun.javafx.text.PrismTextLayout;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import javafx.beans.InvalidationListener;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Control;
import javafx.scene.control.ScrollPane;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.slf4j.LoggerFactory;
import wakeline.io.OperatingSystem;

/**
 * Makes a node shape its text with {@link SegmentedGlyphLayout} on Linux. No API chooses a shaper,
 * so the node's private text layout is replaced.
 *
 * <p>Where JavaFX is a module, the JVM must open {@code javafx.scene.text} and {@code
 * com.sun.javafx.text}.
 */
public final class TextShaping {
  private static boolean enabled = OperatingSystem.current() == OperatingSystem.LINUX;

  private TextShaping() {}

  /** Prepares a new control, which has no skin yet, to show text in any script. */
  public static <C extends Control> C shaped(C control) {
    if (enabled) {
      // The skin creates the text nodes, and a label has one only while it has text.
      InvalidationListener skinChanged = _ -> replaceLayoutsIn(control);
      control.skinProperty().addListener(skinChanged);
      control.getChildrenUnmodifiable().addListener(skinChanged);
    }
    return control;
  }

  public static TextFlow shaped(TextFlow flow) {
    replaceLayout(TextFlow.class, flow);
    return flow;
  }

  private static void replaceLayoutsIn(Node node) {
    switch (node) {
      case Text text -> replaceLayout(Text.class, text);
      case ScrollPane scroll when scroll.getContent() != null ->
          replaceLayoutsIn(scroll.getContent());
      case Parent parent -> parent.getChildrenUnmodifiable().forEach(TextShaping::replaceLayoutsIn);
      default -> {}
    }
  }

  private static <N extends Node> void replaceLayout(Class<N> type, N node) {
    if (!enabled) {
      return;
    }
    try {
      Method getter = type.getDeclaredMethod("getTextLayout");
      getter.setAccessible(true);
      Object current = getter.invoke(node);
      if (!(current instanceof SegmentedTextLayout)) {
        Field layout = type.getDeclaredField("layout");
        layout.setAccessible(true);
        layout.set(node, SegmentedTextLayout.copyOf(current));
      }
    } catch (ReflectiveOperationException | InaccessibleObjectException | LinkageError e) {
      enabled = false;
      LoggerFactory.getLogger(TextShaping.class)
          .warn("Right-to-left text may be out of order: {}", e.toString());
    }
  }

  private static final class SegmentedTextLayout extends PrismTextLayout {
    private static final GlyphLayout SHAPER = new SegmentedGlyphLayout();

    /** JavaFX's shared cache is off, since its runs come from the other shaper. */
    private SegmentedTextLayout() {
      super(0);
    }

    /** A node gives each setting to its layout only once, so all fields are copied. */
    static SegmentedTextLayout copyOf(Object original) throws IllegalAccessException {
      var copy = new SegmentedTextLayout();
      for (Field field : PrismTextLayout.class.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0) {
          field.setAccessible(true);
          field.set(copy, field.get(original));
        }
      }
      return copy;
    }

    @Override
    protected GlyphLayout glyphLayout() {
      return SHAPER;
    }
  }
}
