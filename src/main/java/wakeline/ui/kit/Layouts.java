package wakeline.ui.kit;

import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TitledPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/** Creates containers in the house style, and sets how a node takes up room. */
public final class Layouts {
  private Layouts() {}

  public static VBox card(Node... children) {
    return styled(new VBox(children), "panel");
  }

  /** Creates a card with a rule between each two children. */
  public static VBox ruledCard() {
    return styled(card(), "rows");
  }

  /** Creates the first line of a card that the user can close. */
  public static HBox cardHeader(Label title, Button close) {
    return actionRow(styled(title, Styles.TEXT_BOLD), spacer(), close);
  }

  public static HBox actionRow(Node... children) {
    return styled(new HBox(children), "actions");
  }

  /** Creates a section that starts closed. */
  public static TitledPane fold(String title, @Nullable Node content) {
    var fold = new TitledPane(title, content);
    fold.setExpanded(false);
    fold.setAnimated(false);
    return fold;
  }

  /** Creates the top of a pane: its title with any actions at the right, and a line below them. */
  public static VBox paneHeading(String title, Node subtitle, Node... actions) {
    HBox top = styled(actionRow(Widgets.text(title, Styles.TITLE_2), spacer()), "title-row");
    top.getChildren().addAll(actions);
    return styled(new VBox(top, subtitle), "page-heading");
  }

  public static VBox paneHeading(String title, String subtitle, Node... actions) {
    return paneHeading(title, Widgets.text(subtitle, Styles.TEXT_MUTED), actions);
  }

  /** Gives the content the margins and the greatest width of a page. */
  public static StackPane page(Region content) {
    return styled(new StackPane(styled(content, "page")), "page-holder");
  }

  public static ScrollPane scrollingPage(Region content) {
    StackPane holder = page(content);
    var scroll = new ScrollPane(holder);
    // The page stays centred in the whole pane, like those around it, when a scroll bar appears.
    content
        .translateXProperty()
        .bind(
            Bindings.createDoubleBinding(
                () ->
                    Math.min(
                        content.getLayoutX(),
                        Math.floor((scroll.getWidth() - holder.getWidth()) / 2)),
                content.layoutXProperty(),
                scroll.widthProperty(),
                holder.widthProperty()));
    scroll.setFitToWidth(true);
    scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    return scroll;
  }

  /** Creates the part of a page that stays in view below it. */
  public static StackPane pageFooter(Node... children) {
    return styled(new StackPane(styled(new VBox(children), "page")), "page-footer");
  }

  /**
   * Creates a scroll pane that prefers the height of its wrapped content. A plain one asks for that
   * height without giving a width, and so counts one line for each label.
   */
  public static ScrollPane wrappingScroll(Region content, String... styleClasses) {
    ScrollPane scroll =
        new ScrollPane(content) {
          @Override
          public Orientation getContentBias() {
            return Orientation.HORIZONTAL;
          }

          @Override
          protected double computePrefHeight(double width) {
            return snapSizeY(content.prefHeight(width)) + snappedTopInset() + snappedBottomInset();
          }
        };
    scroll.setFitToWidth(true);
    content.heightProperty().subscribe(scroll::requestLayout);
    return styled(scroll, styleClasses);
  }

  public static Region spacer() {
    return growing(new Region());
  }

  /** Gives the region the width that its neighbours in a row leave. */
  public static <R extends Region> R growing(R region) {
    region.setMinWidth(0);
    region.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(region, Priority.ALWAYS);
    return region;
  }

  public static <R extends Region> R unshrinkable(R region) {
    region.setMinWidth(Region.USE_PREF_SIZE);
    return region;
  }

  /** Keeps content that does not fit from drawing over the neighbours of the region. */
  public static void clipToBounds(Region region) {
    region
        .layoutBoundsProperty()
        .subscribe(bounds -> region.setClip(new Rectangle(bounds.getWidth(), bounds.getHeight())));
  }

  /** Shows the node only while the condition holds. While hidden it takes no room. */
  public static <N extends Node> N shownWhen(ObservableValue<Boolean> condition, N node) {
    node.visibleProperty().bind(condition);
    node.managedProperty().bind(node.visibleProperty());
    return node;
  }

  public static <P extends Pane> P hiddenWhileEmpty(P pane) {
    return shownWhen(Bindings.isNotEmpty(pane.getChildren()), pane);
  }

  /**
   * Adds each node in its place when it first becomes visible. JavaFX styles a hidden control and
   * builds its skin, which delays the first frame.
   */
  public static <P extends Pane> P addOnceVisible(P pane, Node... nodes) {
    List<Node> all = List.of(nodes);
    // A binding holds its node weakly.
    pane.getProperties().put(all, all);
    for (Node node : all) {
      node.visibleProperty()
          .subscribe(
              visible -> {
                if (visible && node.getParent() == null) {
                  List<Node> later = all.subList(all.indexOf(node), all.size());
                  pane.getChildren()
                      .add(
                          (int)
                              pane.getChildren().stream()
                                  .takeWhile(it -> !later.contains(it))
                                  .count(),
                          node);
                  // A control takes keys only once it has its skin, and they may come before the
                  // next frame.
                  node.applyCss();
                }
              });
    }
    return pane;
  }
}
