package wakeline.ui.chat.transcript;

import org.jspecify.annotations.Nullable;
import wakeline.chat.ChatView;
import wakeline.chat.SearchQuery;

/**
 * Decides which part of a chat is in the document and in view. The view keeps to the end until the
 * user leaves it, and then stays put to the pixel, whatever comes or goes around it.
 */
final class Reader {
  /** A window grows by a few parts at a time, and very short parts need several steps. */
  private static final int MOST_STEPS = 8;

  /** A place that is asked for, in a chat that may not be open or read yet. */
  private record Goal(String chatId, double place, @Nullable SearchQuery query) {}

  private final TranscriptArea area;
  private final Viewport viewport;
  private ChatView latest = ChatView.NONE;
  private Conversation chat = new Conversation(latest);
  private Typesetter typesetter = new Typesetter();
  private HistoryWindow window = HistoryWindow.EMPTY;
  private @Nullable Goal goal;
  private boolean following = true;
  private boolean userMoved;

  Reader(TranscriptArea area) {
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
    if (!sameChat && goal != null && !goal.chatId().equals(next.id())) {
      goal = null;
    }
    if (sameChat && next.outbox().size() > latest.outbox().size()) {
      goToEnd();
    }
    latest = next;
  }

  /** Only the user ends the following: the view also leaves the end when lines wrap anew. */
  void userMoved() {
    userMoved = true;
    goal = null;
  }

  void goToEnd() {
    following = true;
    userMoved = false;
    goal = null;
  }

  void goTo(String chatId, int place, SearchQuery query) {
    goal = new Goal(chatId, place, query);
  }

  /** Goes to a scroll bar's value. */
  void scrollTo(double value) {
    if (value >= 1) {
      goToEnd();
    } else if (viewport.isWhole(chat)) {
      userMoved();
      viewport.scrollTo(value);
    } else {
      goal = new Goal(chat.id(), value * chat.end(), null);
    }
  }

  /** The card stays under the pointer, even if that takes the view off the end. */
  void setOpen(int place, boolean open) {
    typesetter.setOpen(place, open);
    following = false;
    userMoved = false;
  }

  /** The source of the message that a line of the document belongs to. */
  String sourceAt(int index) {
    return chat.end() == 0 ? "" : chat.at(area.pages().spotOf(index).place()).source();
  }

  /**
   * Brings the document and the view up to date, once for each frame.
   *
   * @param held whether the mouse is down, so that text must not move under it
   */
  void update(boolean held) {
    if (userMoved) {
      following = isAtEnd();
      userMoved = held;
    }
    if (!latest.id().equals(chat.id())) {
      area.show(Pages.NONE);
      typesetter = new Typesetter();
      window = HistoryWindow.EMPTY;
      following = true;
    }
    chat = new Conversation(latest);
    if (goal != null && goal.chatId().equals(chat.id()) && chat.hasLoaded((int) goal.place())) {
      reach(goal);
      goal = null;
    }
    HistoryWindow next = following ? window.toEnd(chat) : window.within(chat);
    for (int step = 0; step < MOST_STEPS; step++) {
      moveTo(next, following && !held);
      next = window.following(viewport.view(), chat);
      if (next.equals(window)) {
        break;
      }
    }
    following |= isAtEnd();
  }

  private void moveTo(HistoryWindow next, boolean toEnd) {
    Viewport.Anchor anchor = toEnd ? null : viewport.anchor();
    boolean changed = fill(next);
    if (anchor == null) {
      viewport.showEnd();
    } else if (changed) {
      viewport.restore(anchor);
    }
  }

  private void reach(Goal wanted) {
    if (chat.end() == 0) {
      return;
    }
    int place = Math.min((int) wanted.place(), chat.end() - 1);
    following = false;
    if (wanted.query() != null) {
      typesetter.setOpen(place, true);
    }
    fill(HistoryWindow.around(place, chat));
    if (wanted.query() == null) {
      viewport.showPlace(wanted.place());
    } else {
      int line = area.selectMatch(place, wanted.query());
      viewport.restore(new Viewport.Anchor(area.pages().spotOf(line), area.getHeight() / 3));
    }
  }

  private boolean fill(HistoryWindow next) {
    window = next;
    return area.show(new Pages(window.from(), typesetter.set(chat, window)));
  }

  private boolean isAtEnd() {
    return window.to() >= chat.end() && viewport.showsEnd();
  }
}
