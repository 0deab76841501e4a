package wakeline.hermes.chat.history;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names the first message of a page of the REST route. The route pages only by offset, so the next
 * page includes this message again, which proves that the two adjoin. Cursors are stored.
 *
 * @param order the route's {@code order}, which says from which end the offset counts
 */
record OffsetCursor(String order, int offset, long id, long atMillis) {
  private static final Pattern FORMAT =
      Pattern.compile("(\\w+):(\\d{1,9}):(\\d{1,19}):(-?\\d{1,18})");

  /** Returns nothing for a cursor of another order or dialect. */
  static Optional<OffsetCursor> parse(String order, String text) {
    Matcher parts = FORMAT.matcher(text);
    return parts.matches() && parts.group(1).equals(order)
        ? Optional.of(
            new OffsetCursor(
                order,
                Integer.parseInt(parts.group(2)),
                Long.parseUnsignedLong(parts.group(3)),
                Long.parseLong(parts.group(4))))
        : Optional.empty();
  }

  String format() {
    return order + ":" + offset + ":" + id + ":" + atMillis;
  }
}
