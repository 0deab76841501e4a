package wakeline.ui.chat.media;

import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import javafx.beans.value.ObservableDoubleValue;
import javafx.geometry.NodeOrientation;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.image.ImageView;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import wakeline.loop.Cancellable;
import wakeline.ui.chat.line.Span;

/**
 * A typeset formula in the colour and size of its text. It shows its source until then, and if it
 * cannot be typeset.
 */
final class FormulaView extends Region {
  /** Computer Modern looks smaller than the interface's font. */
  private static final double ENLARGEMENT = 1.18;

  private record Key(Span.Formula formula, double size) {}

  private final Span.Formula formula;
  private final BitmapLoader bitmaps;
  private final ObservableDoubleValue lineWidth;
  private final Label source;
  private final Region ink = styled(new Region(), "formula-ink");
  private final ImageView mask = new ImageView();
  private @Nullable Bitmap bitmap;
  private double requestedSize;
  private Cancellable loading = Cancellable.NONE;

  FormulaView(Span.Formula formula, BitmapLoader bitmaps, ObservableDoubleValue lineWidth) {
    this.formula = formula;
    this.bitmaps = bitmaps;
    this.lineWidth = lineWidth;
    source = text(formula.copyText(0, 1), "formula-source");
    ink.setClip(mask);
    ink.setVisible(false);
    getChildren().addAll(source, ink);
    // A TextFlow takes the room above a node that it moves down to the baseline out of its height.
    setMinHeight(USE_PREF_SIZE);
    setAccessibleText(formula.latex());
    setNodeOrientation(NodeOrientation.LEFT_TO_RIGHT);
    sceneProperty()
        .subscribe(
            (_, _) -> {
              loading.cancel();
              requestedSize = 0;
            });
  }

  @Override
  public double getBaselineOffset() {
    return bitmap == null ? source.getBaselineOffset() : bitmap.baseline() * scale(bitmap);
  }

  @Override
  protected double computePrefWidth(double height) {
    requestBitmap();
    return bitmap == null ? Math.min(room(), source.prefWidth(-1)) : bitmap.width() * scale(bitmap);
  }

  @Override
  protected double computePrefHeight(double width) {
    requestBitmap();
    return bitmap == null
        ? source.prefHeight(computePrefWidth(-1))
        : bitmap.height() * scale(bitmap);
  }

  @Override
  protected void layoutChildren() {
    source.resize(getWidth(), getHeight());
    ink.resize(getWidth(), getHeight());
    mask.setFitWidth(bitmap == null ? 0 : bitmap.width() * scale(bitmap));
    mask.setPreserveRatio(true);
  }

  /**
   * The font is known only once the stylesheet has been applied, which is by the time of the first
   * measuring.
   */
  private void requestBitmap() {
    double size = source.getFont().getSize() * ENLARGEMENT * Media.outputScale();
    if (size != requestedSize && getScene() != null) {
      requestedSize = size;
      loading.cancel();
      loading =
          bitmaps.load(
              new Key(formula, size),
              () -> FormulaTypesetter.typeset(formula, size),
              this::show,
              reason -> source.setTooltip(new Tooltip(reason)));
    }
  }

  private void show(Bitmap typeset) {
    bitmap = typeset;
    mask.setImage(typeset.image());
    source.setVisible(false);
    ink.setVisible(true);
    requestLayout();
  }

  private double scale(Bitmap typeset) {
    return Math.min(1 / Media.outputScale(), room() / typeset.width());
  }

  private double room() {
    return Math.max(100, lineWidth.get() - 60);
  }
}
