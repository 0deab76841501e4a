package wakeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;
import wakeline.chat.Chats;

/** Standard input as lines of UTF-8, in bounded memory however long a line is. */
final class InputLines {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  /**
   * Enough past the limit, a mark and a carriage return that a cut line is still over the limit.
   */
  private static final int KEPT_BYTES = Chats.MESSAGE_BYTES + 8;

  /** A line, with the reason that it cannot be a message, if there is one. */
  record Line(int number, String text, Optional<String> fault) {}

  private final InputStream in;
  private int number;

  InputLines(InputStream in) {
    this.in = new BufferedInputStream(in);
  }

  /** Blocks for the next line; empty at the end of input. */
  Optional<Line> next() throws IOException {
    var bytes = new ByteArrayOutputStream();
    int next = in.read();
    if (next < 0) {
      return Optional.empty();
    }
    for (; next >= 0 && next != '\n'; next = in.read()) {
      if (bytes.size() < KEPT_BYTES) {
        bytes.write(next);
      }
    }
    String text = bytes.toString(UTF_8);
    int start = text.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
    int end = text.endsWith("\r") ? text.length() - 1 : text.length();
    boolean readable = bytes.size() == KEPT_BYTES || isUtf8Text(bytes.toByteArray());
    return Optional.of(
        new Line(
            ++number,
            text.substring(start, end),
            readable
                ? Optional.empty()
                : Optional.of("It is not UTF-8 text. Save the input as UTF-8.")));
  }

  /** UTF-16 of plain letters is valid UTF-8, but for its zero bytes. */
  private static boolean isUtf8Text(byte[] bytes) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).chars().noneMatch(c -> c == 0);
    } catch (CharacterCodingException e) {
      return false;
    }
  }
}
