package wakeline.ui.chat.transcript;

import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.styled;

import java.net.URI;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.geometry.Insets;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;
import org.fxmisc.richtext.model.TwoDimensional;
import org.kordamp.ikonli.feather.Feather;
import wakeline.chat.ChatView;
import wakeline.chat.Outgoing;
import wakeline.chat.SearchQuery;
import wakeline.ui.kit.Icons;

/**
 * A chat's transcript with its scroll bar, keys and menu. Changes only ask for a layout and the
 * work is done there, so it is done once a frame, and never while the pane is out of the scene.
 */
public final class TranscriptPane extends Region {
  private static final double READING_WIDTH = 760;

  /** The reading width follows the text zoom, of which the button's font is the measure. */
  private static final double USUAL_BUTTON_FONT = 12.6;

  private static final double MARGIN = 20;

  private final Consumer<URI> browser;
  private final Function<Outgoing, Node> buttons;
  private final TranscriptArea area;
  private final Reader reader;
  private final ScrollBar bar = new ScrollBar();
  private final Button latest;
  private final ContextMenu menu = new ContextMenu();
  private boolean updating;

  /**
   * Creates an empty pane.
   *
   * @param browser is given http, https and mailto addresses only
   * @param buttons makes those of a message that has not gone
   */
  public TranscriptPane(Consumer<URI> browser, Function<Outgoing, Node> buttons) {
    this.browser = browser;
    this.buttons = buttons;
    DoubleProperty lineWidth = new SimpleDoubleProperty();
    area = new TranscriptArea(new SpanNodes(new Actions(), lineWidth)::of);
    lineWidth.bind(area.flow().widthProperty());
    reader = new Reader(area);
    latest = button("Jump to latest", () -> change(reader::goToEnd), "to-latest");
    latest.setGraphic(Icons.of(Feather.ARROW_DOWN));
    bar.setOrientation(Orientation.VERTICAL);
    bar.setMax(1);
    bar.setAccessibleText("Position in the chat");
    bar.valueProperty()
        .subscribe(
            (_, value) -> {
              if (!updating) {
                change(() -> reader.scrollTo(value.doubleValue()));
              }
            });
    setPrefSize(READING_WIDTH, 0);
    setMinSize(0, 0);
    addStylesheet(styled(this, "transcript-pane"), TranscriptPane.class, "transcript.css");
    getChildren().addAll(area, bar, latest);

    area.addEventFilter(ScrollEvent.SCROLL, this::scrolled);
    area.addEventFilter(MouseEvent.MOUSE_DRAGGED, _ -> reader.userMoved());
    area.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> menu.hide());
    area.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
    area.addEventFilter(ContextMenuEvent.CONTEXT_MENU_REQUESTED, this::showMenu);
    area.pressedProperty().subscribe(this::requestLayout);
    area.selectionProperty().subscribe((_, _) -> requestLayout());
  }

  public void show(ChatView chat) {
    change(() -> reader.show(chat));
  }

  /** Goes to an entry and selects the match in it, as soon as its chat is shown and read. */
  public void reveal(String chatId, int position, SearchQuery query) {
    change(() -> reader.goTo(chatId, position, query));
  }

  @Override
  protected void layoutChildren() {
    double reading = READING_WIDTH * latest.getFont().getSize() / USUAL_BUTTON_FONT;
    double side = Math.floor(Math.max(MARGIN, (getWidth() - reading) / 2));
    area.setPadding(new Insets(0, side, 0, side));
    area.resize(getWidth(), getHeight());
    double barWidth = bar.prefWidth(-1);
    bar.resizeRelocate(getWidth() - barWidth, 0, barWidth, getHeight());
    latest.autosize();
    latest.relocate(
        Math.floor((getWidth() - latest.getWidth()) / 2), getHeight() - latest.getHeight() - 12);
    if (getScene() != null && getHeight() > 0) {
      update();
    }
  }

  private void update() {
    Node focused = getScene().getFocusOwner();
    reader.update(area.isPressed());
    area.shadeRightToLeft();
    if (focused != null && focused.getScene() == null) {
      // Its line was set anew, or has left the view.
      Node twin = focused.getId() == null ? null : area.lookup("#" + focused.getId());
      (twin == null ? area : twin).requestFocus();
    }
    if (reader.isFollowing() && latest.isFocused()) {
      area.requestFocus();
    }
    latest.setVisible(!reader.isFollowing());
    if (!bar.isPressed()) {
      Viewport.Extent extent = reader.extent();
      updating = true;
      bar.setVisible(extent.visible() < 1);
      bar.setVisibleAmount(extent.visible());
      bar.setBlockIncrement(extent.visible());
      bar.setUnitIncrement(extent.visible() / 4);
      bar.setValue(Math.clamp(extent.value(), 0, 1));
      updating = false;
    }
  }

  private void change(Runnable change) {
    change.run();
    requestLayout();
  }

  /** The flow would miss the wheel in the margins, and stop at its guess of where the end is. */
  private void scrolled(ScrollEvent scroll) {
    if (!scroll.isShortcutDown()) {
      scroll.consume();
      area.layout();
      double by = -scroll.getDeltaY();
      area.flow().show(by < 0 ? by : area.flow().getHeight() + by);
      change(reader::userMoved);
    }
  }

  private void pressed(KeyEvent key) {
    KeyCode code = key.getCode();
    if (code == KeyCode.TAB && key.getTarget() instanceof Node focused) {
      // The area would swallow it.
      key.consume();
      focused.requestFocusTraversal(
          key.isShiftDown() ? TraversalDirection.PREVIOUS : TraversalDirection.NEXT);
    } else if (key.isShortcutDown()
        && !key.isShiftDown()
        && (code == KeyCode.HOME || code == KeyCode.END)) {
      key.consume();
      area.moveTo(code == KeyCode.HOME ? 0 : area.getLength());
      change(() -> reader.scrollTo(code == KeyCode.HOME ? 0 : 1));
    } else if (key.isShortcutDown() && code == KeyCode.C) {
      // The area would also scroll to the caret.
      key.consume();
      area.copy();
    } else if (area.equals(key.getTarget()) && (code == KeyCode.ENTER || code == KeyCode.SPACE)) {
      area.spanAt(area.getCaretPosition()).ifPresent(this::activate);
    } else if (code.isNavigationKey()) {
      change(reader::userMoved);
    }
  }

  private void activate(Span span) {
    switch (span) {
      case Span.Card card -> change(() -> reader.setOpen(card.place(), !card.open()));
      case Words words when words.link() != null -> browser.accept(words.link());
      default -> {}
    }
  }

  private void showMenu(ContextMenuEvent request) {
    request.consume();
    int offset =
        request.isKeyboardTrigger()
            ? area.getCaretPosition()
            : area.hit(request.getX(), request.getY()).getInsertionIndex();
    String source =
        reader.sourceAt(area.offsetToPosition(offset, TwoDimensional.Bias.Forward).getMajor());
    menu.getItems()
        .setAll(
            item("Copy", area.getSelection().getLength() > 0, area::copy),
            item("Copy message", !source.isEmpty(), () -> TranscriptArea.put(source)));
    if (area.spanAt(offset).orElse(null) instanceof Words words && words.link() != null) {
      String address = words.link().toString();
      menu.getItems().add(item("Copy link", true, () -> TranscriptArea.put(address)));
    }
    menu.show(area, request.getScreenX(), request.getScreenY());
  }

  private static MenuItem item(String text, boolean enabled, Runnable action) {
    var item = new MenuItem(text);
    item.setDisable(!enabled);
    item.setOnAction(_ -> action.run());
    return item;
  }

  private final class Actions implements SpanNodes.Owner {
    @Override
    public void open(URI link) {
      browser.accept(link);
    }

    @Override
    public void setOpen(int place, boolean open) {
      change(() -> reader.setOpen(place, open));
    }

    @Override
    public void copyCode(Node head) {
      area.copyCodeBelow(head);
    }

    @Override
    public Node buttons(Outgoing message) {
      return buttons.apply(message);
    }
  }
}
