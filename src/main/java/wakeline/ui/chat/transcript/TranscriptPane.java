package wakeline.ui.chat.transcript;

import static wakeline.ui.kit.Interactions.copyToClipboard;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.menuItem;
import static wakeline.ui.kit.Widgets.styled;

import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Stream;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.geometry.Insets;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Control;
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
import wakeline.chat.model.Entry;
import wakeline.chat.search.SearchQuery;
import wakeline.chat.view.ChatView;
import wakeline.ui.chat.line.Span;
import wakeline.ui.chat.line.TextSpan;

/**
 * A chat's transcript with its scroll bar, keys and menu. A change only requests a layout, which
 * does the work. So it is done once a frame, and never while the pane is out of the scene.
 */
public final class TranscriptPane extends Region {
  private static final double READING_WIDTH = 760;

  /** The reading width follows the text zoom, which is measured from a button's font. */
  private static final double DEFAULT_BUTTON_FONT_SIZE = 12.6;

  private static final double MARGIN = 20;

  private final TranscriptHost host;
  private final TranscriptArea area;
  private final ScrollController scrolling;
  private final ScrollBar bar = new ScrollBar();
  private final Button jumpToLatest;
  private final ContextMenu menu = new ContextMenu();
  private final MessageActionBar actionBar = new MessageActionBar();
  private boolean updating;

  public TranscriptPane(TranscriptHost host) {
    this.host = host;
    DoubleProperty lineWidth = new SimpleDoubleProperty();
    area = new TranscriptArea(new SpanNodeFactory(host, new SpanListener(), lineWidth)::create);
    lineWidth.bind(area.flow().widthProperty());
    scrolling = new ScrollController(area, host::loadOlder);
    jumpToLatest =
        button(Feather.ARROW_DOWN, "Jump to latest", () -> change(scrolling::goToEnd), "to-latest");
    bar.setOrientation(Orientation.VERTICAL);
    bar.setMax(1);
    bar.setAccessibleText("Position in the chat");
    bar.valueProperty()
        .subscribe(
            (_, value) -> {
              if (!updating) {
                change(() -> scrolling.scrollTo(value.doubleValue()));
              }
            });
    setPrefSize(READING_WIDTH, 0);
    setMinSize(0, 0);
    addStylesheet(styled(this, "transcript-pane"), TranscriptPane.class, "transcript.css");
    getChildren().addAll(area, bar, jumpToLatest, actionBar);
    area.addEventFilter(MouseEvent.MOUSE_MOVED, this::showActionBar);
    setOnMouseExited(_ -> actionBar.hide());

    area.addEventFilter(ScrollEvent.SCROLL, this::onScroll);
    area.addEventFilter(MouseEvent.MOUSE_DRAGGED, _ -> scrolling.userMoved());
    area.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> menu.hide());
    area.addEventFilter(KeyEvent.KEY_PRESSED, this::onKeyPressed);

    area.addEventFilter(ContextMenuEvent.CONTEXT_MENU_REQUESTED, this::showMenu);
    area.pressedProperty().subscribe(this::requestLayout);
    area.selectionProperty().subscribe((_, _) -> requestLayout());
  }

  public void show(ChatView chat) {
    actionBar.hide();
    change(() -> scrolling.show(chat));
  }

  /** Scrolls to an entry and selects the match in it, as soon as its chat is shown and loaded. */
  public void reveal(String chatId, int position, SearchQuery query) {
    change(() -> scrolling.goTo(chatId, position, query));
  }

  @Override
  protected void layoutChildren() {
    double reading = READING_WIDTH * jumpToLatest.getFont().getSize() / DEFAULT_BUTTON_FONT_SIZE;
    double side = Math.floor(Math.max(MARGIN, (getWidth() - reading) / 2));
    area.setPadding(new Insets(0, side, 0, side));
    area.resize(getWidth(), getHeight());
    double barWidth = bar.prefWidth(-1);
    bar.resizeRelocate(getWidth() - barWidth, 0, barWidth, getHeight());
    jumpToLatest.autosize();
    jumpToLatest.relocate(
        Math.floor((getWidth() - jumpToLatest.getWidth()) / 2),
        getHeight() - jumpToLatest.getHeight() - 12);
    if (getScene() != null && getHeight() > 0) {
      update();
    }
  }

  private void update() {
    Node focused = getScene().getFocusOwner();
    scrolling.update(area.isPressed());
    area.paintRightToLeftSelection();
    if (focused != null && focused.getScene() == null) {
      // The focused node's line was rendered again, or has left the view.
      Node replacement = focused.getId() == null ? null : area.lookup("#" + focused.getId());
      (replacement == null ? area : replacement).requestFocus();
    }
    if (scrolling.isFollowing() && jumpToLatest.isFocused()) {
      area.requestFocus();
    }
    jumpToLatest.setVisible(!scrolling.isFollowing());
    if (!bar.isPressed()) {
      Viewport.Extent extent = scrolling.extent();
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
  private void onScroll(ScrollEvent scroll) {
    if (!scroll.isShortcutDown()) {
      scroll.consume();
      actionBar.hide();
      area.layout();
      double by = -scroll.getDeltaY();
      area.flow().show(by < 0 ? by : area.flow().getHeight() + by);
      change(scrolling::userMoved);
    }
  }

  private void onKeyPressed(KeyEvent key) {
    KeyCode code = key.getCode();
    if (code == KeyCode.TAB && key.getTarget() instanceof Node focused) {
      // The area would otherwise swallow the key.
      key.consume();
      focused.requestFocusTraversal(
          key.isShiftDown() ? TraversalDirection.PREVIOUS : TraversalDirection.NEXT);
    } else if (key.isShortcutDown()
        && !key.isShiftDown()
        && (code == KeyCode.HOME || code == KeyCode.END)) {
      key.consume();
      area.moveTo(code == KeyCode.HOME ? 0 : area.getLength());
      change(() -> scrolling.scrollTo(code == KeyCode.HOME ? 0 : 1));
    } else if (key.isShortcutDown() && code == KeyCode.C) {
      // The area would also scroll to the caret.
      key.consume();
      area.copy();
    } else if (area.equals(key.getTarget()) && (code == KeyCode.ENTER || code == KeyCode.SPACE)) {
      area.spanAt(area.getCaretPosition()).ifPresent(span -> activate(span, code));
    } else if (code.isNavigationKey()) {
      change(scrolling::userMoved);
    }
  }

  private void activate(Span span, KeyCode key) {
    switch (span) {
      case Span.CardHeader card -> change(() -> scrolling.setOpen(card.position(), !card.open()));
      case TextSpan textSpan when textSpan.link() != null -> host.browse(textSpan.link());
      default -> {
        if (key == KeyCode.ENTER) {
          area.getCaretBounds()
              .ifPresent(
                  caret -> showMenu(area.getCaretPosition(), caret.getMinX(), caret.getMaxY()));
        }
      }
    }
  }

  /** Returns what can be done with the part that a line belongs to. */
  private List<MessageAction> actionsAt(int line) {
    OptionalInt position = scrolling.positionAt(line);
    String source = position.isEmpty() ? "" : scrolling.partAt(position.getAsInt()).source();
    if (source.isEmpty()) {
      return List.of();
    }
    var copy = new MessageAction("Copy message", Feather.COPY, () -> copyToClipboard(source));
    return Stream.concat(Stream.of(copy), host.actionsAt(position.getAsInt()).stream()).toList();
  }

  private void showActionBar(MouseEvent move) {
    int line = area.lineAt(move.getY());
    OptionalInt position = scrolling.positionAt(line);
    if (position.isPresent()
        && scrolling.partAt(position.getAsInt()) instanceof ConversationPart.Recorded recorded
        && (recorded.entry() instanceof Entry.Prompt || recorded.entry() instanceof Entry.Reply)) {
      double top = area.topOf(area.document().startOf(new SectionId(position.getAsInt(), 0)));
      actionBar.show(
          position.getAsInt(),
          () -> actionsAt(line),
          getWidth() - area.getPadding().getRight() - 10,
          top + 4);
    } else {
      actionBar.hide();
    }
  }

  private void showMenu(ContextMenuEvent request) {
    // A picture has a menu of its own.
    if (Stream.iterate((Node) request.getTarget(), Objects::nonNull, Node::getParent)
        .anyMatch(it -> it instanceof Control control && control.getContextMenu() != null)) {
      return;
    }
    request.consume();
    int offset =
        request.isKeyboardTrigger()
            ? area.getCaretPosition()
            : area.hit(request.getX(), request.getY()).getInsertionIndex();
    showMenu(offset, request.getScreenX(), request.getScreenY());
  }

  private void showMenu(int offset, double screenX, double screenY) {
    menu.getItems().setAll(item("Copy", area.getSelection().getLength() > 0, area::copy));
    for (MessageAction action :
        actionsAt(area.offsetToPosition(offset, TwoDimensional.Bias.Forward).getMajor())) {
      menu.getItems().add(item(action.name(), true, action.action()));
    }
    if (area.spanAt(offset).orElse(null) instanceof TextSpan textSpan && textSpan.link() != null) {
      String address = textSpan.link().toString();
      menu.getItems().add(item("Copy link", true, () -> copyToClipboard(address)));
    }
    menu.show(area, screenX, screenY);
  }

  private static MenuItem item(String text, boolean enabled, Runnable action) {
    MenuItem item = menuItem(text, action);
    item.setDisable(!enabled);

    return item;
  }

  private final class SpanListener implements SpanNodeFactory.Listener {

    @Override
    public void setOpen(int position, boolean open) {
      change(() -> scrolling.setOpen(position, open));
    }

    @Override
    public void copyCode(Node header) {
      copyToClipboard(scrolling.codeBelow(area.lineOf(header)));
    }
  }
}
