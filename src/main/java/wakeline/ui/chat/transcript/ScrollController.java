package wakeline.ui.chat.transcript;

import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.Entry;
import wakeline.chat.search.SearchQuery;
import wakeline.chat.view.ChatView;
import wakeline.chat.view.Wait;
import wakeline.ui.chat.line.LineStyle;
import wakeline.ui.chat.transcript.TranscriptDocument.LineAddress;
import wakeline.ui.chat.transcript.TranscriptDocument.Section;

/**
 * Decides which part of a chat is in the document and in view. The view follows the end until the
 * user scrolls away, and then keeps its place to the pixel while lines change around it.
 */
final class ScrollController {
  /** A page that was asked for during one of these waits, or just before, may have been dropped. */
  private static final Set<Wait.Reason> INTERRUPTIONS =
      Set.of(Wait.Reason.DISK, Wait.Reason.LINK, Wait.Reason.ATTACH);

  /** A position to scroll to, in a chat that may not be open or loaded yet. */
  private record Target(String chatId, double position, @Nullable SearchQuery query) {}

  /** A request for the newest page of the messages that are missing at a position. */
  private record PageRequest(String chatId, int position, Entry.Gap gap) {}

  private final TranscriptArea area;
  private final ObjIntConsumer<String> loadOlder;
  private final Viewport viewport;
  private ChatView latest = ChatView.NONE;
  private Conversation chat = new Conversation(latest);
  private PartRenderer renderer = new PartRenderer(chat);
  private @Nullable PageRequest lastRequest;
  private @Nullable Target target;
  private boolean following = true;
  private boolean userMoved;

  ScrollController(TranscriptArea area, ObjIntConsumer<String> loadOlder) {
    this.loadOlder = loadOlder;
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
    if (latest.waiting().map(Wait::reason).filter(INTERRUPTIONS::contains).isPresent()) {
      lastRequest = null;
    }
    latest = next;
  }

  /** Only the user stops the following, since the view also leaves the end when lines rewrap. */
  void userMoved() {
    userMoved = true;
    lastRequest = null;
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
      lastRequest = null;
      target = new Target(chat.id(), chat.start() + value * (chat.end() - chat.start()), null);
    }
  }

  /** The card stays under the pointer, even if that takes the view off the end. */
  void setOpen(int position, boolean open) {
    renderer.setOpen(position, open);
    following = false;
    userMoved = false;
  }

  /** Returns the position of the part that a line of the document belongs to. */
  OptionalInt positionAt(int index) {
    return chat.isEmpty() || area.document().sections().isEmpty()
        ? OptionalInt.empty()
        : OptionalInt.of(area.document().sectionAt(index).id().position());
  }

  ConversationPart partAt(int position) {
    return chat.at(position);
  }

  /** Returns the code block below a line of the document, also if it runs on past the document. */
  String codeBelow(int index) {
    SectionId id = area.document().sectionAt(index).id();
    RenderedPart part = renderer.partAt(id.position());
    return IntStream.range(id.index(), part.count())
        .boxed()
        .flatMap(section -> part.render(section).stream())
        .skip(index - area.document().startOf(id) + 1L)
        .takeWhile(line -> line.style().kind() == LineStyle.Kind.CODE)
        .map(line -> (line.continues() ? "" : "\n") + line.copyText())
        .collect(Collectors.joining())
        .replaceFirst("^\n", "");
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
    advanceToLatest();
    if (chat.isEmpty()) {
      area.show(TranscriptDocument.NONE);
    } else if (target != null
        && target.chatId().equals(chat.id())
        && chat.hasLoaded((int) Math.floor(target.position()))) {
      jumpTo(target);
      target = null;
    } else if (following && !mouseDown) {
      renderAround(LineAddress.END);
      viewport.showEnd();
    } else {
      Viewport.Anchor anchor = viewport.anchor();
      if (renderAround(anchor.address())) {
        viewport.restore(anchor);
      }
    }
    following |= isAtEnd();
    viewport.missingNearView().ifPresent(this::requestPage);
  }

  private void advanceToLatest() {
    var next = new Conversation(latest);
    if (next.id().equals(chat.id())) {
      IntUnaryOperator newPosition = chat.positionsIn(next);
      area.renumber(newPosition);
      renderer.update(next, newPosition);
    } else {
      area.show(TranscriptDocument.NONE);
      renderer = new PartRenderer(next);
      lastRequest = null;
      following = true;
    }
    chat = next;
  }

  private void jumpTo(Target destination) {
    double exact =
        Math.clamp(destination.position(), chat.first(), Math.nextDown((double) chat.end()));
    int position = (int) Math.floor(exact);
    SearchQuery query = destination.query();
    following = false;
    if (query == null) {
      double index = (exact - position) * renderer.partAt(position).count();
      Section section = renderer.nearest(new SectionId(position, (int) index));
      int line = (int) ((index - section.id().index()) * section.lines().size());
      renderAround(new LineAddress(section.id(), line));
      area.flow().showAsFirst(area.document().startOf(section.id()) + line);
    } else {
      renderer.setOpen(position, true);
      var section = new SectionId(position, renderer.partAt(position).indexOf(query));
      renderAround(LineAddress.startOf(section));
      int line = area.selectMatch(section, query);
      LineAddress match = area.document().addressOf(line);
      renderAround(match);
      viewport.restore(new Viewport.Anchor(match, area.getHeight() / 3));
    }
  }

  /** Returns whether any line changed. */
  private boolean renderAround(LineAddress line) {
    var window = HistoryWindow.forView(area.getHeight(), area.getSelection().getLength() > 0);
    TranscriptDocument next = window.around(line, area.document(), renderer);
    renderer.retain(next);
    return area.show(next);
  }

  /**
   * A page that has failed is asked for again only when the user scrolls, and not in each frame.
   */
  private void requestPage(int position) {
    if (chat.at(position) instanceof ConversationPart.Missing(Entry.Gap gap, _)) {
      var request = new PageRequest(chat.id(), position, gap);
      if (!request.equals(lastRequest)) {
        lastRequest = request;
        loadOlder.accept(chat.id(), position);
      }
    }
  }

  private boolean isAtEnd() {
    return area.document().reachesEndOf(chat) && viewport.showsEnd();
  }
}
