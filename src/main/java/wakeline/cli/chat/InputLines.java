package wakeline.cli.chat;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.OutboxMessage;

/**
 * Standard input as lines, in bounded memory however long a line is. It is UTF-8 whatever the
 * locale, unless it starts with UTF-16's byte order mark, as the files of Windows PowerShell do.
 */
final class InputLines {
  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final Pattern BLANK = Pattern.compile("\\p{IsWhite_Space}*");

  /** Stands for bytes that cannot be decoded. Text has none, and unmarked UTF-16 has many. */
  private static final String UNREADABLE = "\0";

  /** Enough past the limit and a mark that a cut line is still over the limit. */
  private static final int MAX_KEPT_CHARS = OutboxMessage.MAX_BYTES + 2;

  /** A line, with the reason that it cannot be a message, if there is one. */
  record Line(int number, String text, Optional<String> error) {
    boolean isBlank() {
      return BLANK.matcher(text).matches();
    }
  }

  private final InputStream in;
  private @Nullable Reader reader;
  private int number;
  private boolean afterReturn;

  InputLines(InputStream in) {
    this.in = new BufferedInputStream(in);
  }

  /** Blocks for the next line, which ends with LF, CR or both; empty at the end of input. */
  Optional<Line> next() throws IOException {
    if (reader == null) {
      var decoder = charset().newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
      reader = new BufferedReader(new InputStreamReader(in, decoder.replaceWith(UNREADABLE)));
    }
    int next = reader.read();
    if (afterReturn && next == '\n') {
      next = reader.read();
    }
    if (next < 0) {
      return Optional.empty();
    }
    var kept = new StringBuilder();
    for (; next >= 0 && next != '\n' && next != '\r'; next = reader.read()) {
      if (kept.length() < MAX_KEPT_CHARS) {
        kept.append((char) next);
      }
    }
    afterReturn = next == '\r';
    String text = kept.toString();
    return Optional.of(
        new Line(
            ++number,
            // On any line, since files are often joined with cat.
            text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text,
            text.contains(UNREADABLE)
                ? Optional.of("It is not UTF-8 text. Save the input as UTF-8.")
                : Optional.empty()));
  }

  /** Waits for a second byte only after one that cannot occur in UTF-8, so never on a typist. */
  private Charset charset() throws IOException {
    in.mark(2);
    int first = in.read();
    int mark = first < 0xFE ? 0 : (first << 8) | in.read();
    in.reset();
    return switch (mark) {
      case 0xFFFE -> UTF_16LE;
      case 0xFEFF -> UTF_16BE;
      default -> UTF_8;
    };
  }
}
