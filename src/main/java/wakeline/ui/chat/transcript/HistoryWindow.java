package wakeline.ui.chat.transcript;

/**
 * The positions of a conversation that are in the document. The window grows by a step when the
 * view nears an edge, and drops what is far from the view, so its cost does not depend on the
 * length of the chat.
 */
record HistoryWindow(int from, int to) {
  static final HistoryWindow EMPTY = new HistoryWindow(0, 0);
  private static final int STEP = 8;

  /** This is more than a page, so that Page Up always has somewhere to go. */
  private static final int NEAR_LINES = 50;

  /** Every part has at least one line, so dropping parts beyond this leaves no edge near. */
  private static final int KEPT_PARTS = NEAR_LINES + 2 * STEP;

  /** A selection can only hold what is in the document. */
  private static final int KEPT_PARTS_WHILE_SELECTING = 1_000;

  /** The positions in view, and the number of lines above and below them. */
  record VisibleRange(int top, int bottom, int linesAbove, int linesBelow, boolean selecting) {}

  static HistoryWindow around(int position, Conversation chat) {
    return new HistoryWindow(position - STEP, position + STEP).clampedTo(chat);
  }

  boolean contains(int position) {
    return position >= from && position < to;
  }

  /** Fits the window to a chat that may have changed. It is empty only if the chat is. */
  HistoryWindow clampedTo(Conversation chat) {
    int end = Math.clamp(to, Math.min(chat.first() + 1, chat.end()), chat.end());
    return new HistoryWindow(Math.max(chat.first(), from < end ? from : end - STEP), end);
  }

  /** Extends the window to the end, or starts a new one there if the end is far off. */
  HistoryWindow toEnd(Conversation chat) {
    return chat.end() - to > STEP
        ? around(chat.end(), chat)
        : new HistoryWindow(from, chat.end()).clampedTo(chat);
  }

  HistoryWindow following(VisibleRange visible, Conversation chat) {
    int kept = visible.selecting() ? KEPT_PARTS_WHILE_SELECTING : KEPT_PARTS;
    return new HistoryWindow(
            visible.linesAbove() < NEAR_LINES ? from - STEP : Math.max(from, visible.top() - kept),
            visible.linesBelow() < NEAR_LINES
                ? to + STEP
                : Math.min(to, visible.bottom() + 1 + kept))
        .clampedTo(chat);
  }
}
