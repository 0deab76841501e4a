package wakeline.cli.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.reader.UnicodeReader;
import wakeline.chat.model.OutboxMessage;

/**
 * Reads standard input as lines, in bounded memory however long a line is. The input is UTF-8 in
 * every locale, or the UTF-16 that Windows PowerShell writes.
 */
final class InputLines {
  private static final Pattern BLANK = Pattern.compile("\\p{IsWhite_Space}*");

  /** A line that is cut to this length is still over the limit for a message. */
  private static final int MAX_KEPT_CHARS = OutboxMessage.MAX_BYTES + 2;

  /** A line of input. If it is not text, {@code text} holds only what could be decoded. */
  record Line(int number, String text, boolean isText) {
    boolean isBlank() {
      return BLANK.matcher(text).matches();
    }
  }

  private final Reader reader;
  private int number;
  private boolean afterReturn;

  InputLines(InputStream in) {
    reader = new BufferedReader(new UnicodeReader(new LineAtATime(in)));
  }

  /** Blocks for the next line, which ends with LF, CR or both. At the end it returns nothing. */
  Optional<Line> next() throws IOException {
    var kept = new StringBuilder();
    try {
      int next = reader.read();
      if (afterReturn && next == '\n') {
        next = reader.read();
      }
      if (next < 0) {
        return Optional.empty();
      }
      for (; next >= 0 && !isLineBreak(next); next = reader.read()) {
        if (kept.length() < MAX_KEPT_CHARS) {
          kept.append((char) next);
        }
      }
      afterReturn = next == '\r';
    } catch (CharacterCodingException e) {
      return Optional.of(new Line(++number, kept.toString(), false));
    }
    // Files are often joined with cat, so any line may be the start of a file.
    byte[] bytes = kept.toString().getBytes(UTF_8);
    String text = new UnicodeReader(new ByteArrayInputStream(bytes)).readAllAsString();
    // UTF-16 that is not marked as such decodes without an error, but is full of NULs.
    return Optional.of(new Line(++number, text, !text.contains("\0")));
  }

  private static boolean isLineBreak(int c) {
    return c == '\n' || c == '\r';
  }

  /**
   * Hands the decoder either text or a line break, never both. The decoder then reports bad bytes
   * in the line that holds them, and does not wait for the next line before it returns a short one.
   */
  private static final class LineAtATime extends BufferedInputStream {
    LineAtATime(InputStream in) {
      super(in);
    }

    @Override
    public synchronized int read(byte[] bytes, int offset, int length) throws IOException {
      mark(length);
      int read = super.read(bytes, offset, length);
      for (int i = 0; i < read; i++) {
        if (isLineBreak(bytes[offset + i])) {
          reset();
          return super.read(bytes, offset, Math.max(1, i));
        }
      }
      return read;
    }

    @Override
    public synchronized int available() {
      return 0;
    }
  }
}
