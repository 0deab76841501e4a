package wakeline.ui.chat.transcript;

import org.jspecify.annotations.Nullable;
import wakeline.chat.search.SearchQuery;
import wakeline.chat.view.ChatView;

/**
 * Decides which part of a chat is in the document and in view. The view follows the end until the
 * user scrolls away, and then keeps its place to the pixel while lines change around it.
 */
final class ScrollController {
  /** A window grows by a few parts at a time, and very short parts need several steps. */
  private static final int MAX_STEPS = 8;

  /** A position to scroll to, in a chat that may not be open or loaded yet. */
  private record Target(String chatId, double position, @Nullable SearchQuery query) {}

  private final TranscriptArea area;
  private final Viewport viewport;
  private ChatView latest = ChatView.NONE;
  private Conversation chat = new Conversation(latest);
  private PartRenderer renderer = new PartRenderer();
  private HistoryWindow window = HistoryWindow.EMPTY;
  private @Nullable Target target;
  private boolean following = true;
  private boolean userMoved;

  ScrollController(TranscriptArea area) {
    this.area = area;
    this.viewport = new Viewport(area);
  }

  boolean isFollowing() {
    return following;
  }

  Viewport.Extent extent() {
    Viewport.Extent extent = viewport.extent(chat);
    return following ? new Viewport.Extent(1, extent.visible()) : extent;
  }

  void show(ChatView next) {
    boolean sameChat = next.id().equals(latest.id());
    if (!sameChat && target != null && !target.chatId().equals(next.id())) {
      target = null;
    }
    if (sameChat && next.outbox().size() > latest.outbox().size()) {
      goToEnd();
    }
    latest = next;
  }

  /** Only the user stops the following, since the view also leaves the end when lines rewrap. */
  void userMoved() {
    userMoved = true;
    target = null;
  }

  void goToEnd() {
    following = true;
    userMoved = false;
    target = null;
  }

  void goTo(String chatId, int position, SearchQuery query) {
    target = new Target(chatId, position, query);
  }

  /** Scrolls to a scroll bar's value, from zero to one. */
  void scrollTo(double value) {
    if (value >= 1) {
      goToEnd();
    } else if (viewport.isWhole(chat)) {
      userMoved();
      viewport.scrollTo(value);
    } else {
      target = new Target(chat.id(), value * chat.end(), null);
    }
  }

  /** The card stays under the pointer, even if that takes the view off the end. */
  void setOpen(int position, boolean open) {
    renderer.setOpen(position, open);
    following = false;
    userMoved = false;
  }

  /** Returns the source of the message that a line of the document belongs to. */
  String sourceAt(int index) {
    return chat.end() == 0 ? "" : chat.at(area.document().addressOf(index).position()).source();
  }

  /**
   * Brings the document and the view up to date, once for each frame.
   *
   * @param mouseDown whether the mouse is down, so that text must not move under it
   */
  void update(boolean mouseDown) {
    if (userMoved) {
      following = isAtEnd();
      userMoved = mouseDown;
    }
    if (!latest.id().equals(chat.id())) {
      area.show(TranscriptDocument.NONE);
      renderer = new PartRenderer();
      window = HistoryWindow.EMPTY;
      following = true;
    }
    chat = new Conversation(latest);
    if (target != null
        && target.chatId().equals(chat.id())
        && chat.hasLoaded((int) target.position())) {
      jumpTo(target);
      target = null;
    }
    HistoryWindow next = following ? window.toEnd(chat) : window.clampedTo(chat);
    for (int step = 0; step < MAX_STEPS; step++) {
      moveTo(next, following && !mouseDown);
      next = window.following(viewport.visibleRange(), chat);
      if (next.equals(window)) {
        break;
      }
    }
    following |= isAtEnd();
  }

  private void moveTo(HistoryWindow next, boolean toEnd) {
    Viewport.Anchor anchor = toEnd ? null : viewport.anchor();
    boolean changed = render(next);
    if (anchor == null) {
      viewport.showEnd();
    } else if (changed) {
      viewport.restore(anchor);
    }
  }

  private void jumpTo(Target destination) {
    if (chat.end() == 0) {
      return;
    }
    int position = Math.min((int) destination.position(), chat.end() - 1);
    following = false;
    if (destination.query() != null) {
      renderer.setOpen(position, true);
    }
    render(HistoryWindow.around(position, chat));
    if (destination.query() == null) {
      viewport.showPosition(destination.position());
    } else {
      int line = area.selectMatch(position, destination.query());
      viewport.restore(new Viewport.Anchor(area.document().addressOf(line), area.getHeight() / 3));
    }
  }

  private boolean render(HistoryWindow next) {
    window = next;
    return area.show(new TranscriptDocument(window.from(), renderer.render(chat, window)));
  }

  private boolean isAtEnd() {
    return window.to() >= chat.end() && viewport.showsEnd();
  }
}
