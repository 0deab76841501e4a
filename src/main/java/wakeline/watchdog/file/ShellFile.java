package wakeline.watchdog.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.host.CommandResult;
import wakeline.host.Host;
import wakeline.io.UserFacingException;

/**
 * A file on a machine where Wakeline can only run commands. The scripts use POSIX tools alone, and
 * get the path as an argument and the text on their input, so neither is ever read as code.
 */
final class ShellFile extends TextFile {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  /** A login script may print first, so the script's own output starts with this mark. */
  private static final String MARK = "\nwakeline-file:";

  private static final String CUT_OFF = "CUT_OFF ";

  private static final String FOLLOW_LINKS =
      """
      LC_ALL=C; export LC_ALL; unset QUOTING_STYLE CDPATH
      say() { printf '\\nwakeline-file:%s\\n' "$1"; }
      stop() { say "$1"; exit 0; }
      f=$1; n=0
      while [ -h "$f" ]; do
        n=$((n + 1)); [ "$n" -le 40 ] || stop NOT_A_FILE
        l=$(ls -ld "$f") || exit 1
        l=${l#*" $f -> "}
        case $l in /*) f=$l ;; *) f=${f%/*}/$l ;; esac
      done
      d=${f%/*}/
      [ -d "$d" ] || stop NO_FOLDER
      [ -x "$d" ] || stop UNREADABLE
      [ -f "$f" ] || [ ! -e "$f" ] || stop NOT_A_FILE
      """;

  private static final String READ =
      FOLLOW_LINKS
          + """
          [ -e "$f" ] || stop ABSENT
          [ -r "$f" ] || stop UNREADABLE
          size=$(wc -c < "$f") || exit 1
          [ $size -le "$2" ] || stop TOO_LARGE
          say "SIZE $((size))"; cat "$f"
          """;

  /**
   * The input is the expected text and then the next; $2 and $3 are their sizes, or "none". A
   * connection that breaks leaves the input short, and that must never become the file. $4 starts
   * the name of the folder that holds the backup.
   */
  private static final String SWAP =
      FOLLOW_LINKS
          + """
          if [ -e "$f" ]; then [ -w "$f" ]; else [ -w "$d" ]; fi || stop READ_ONLY
          case $(ls -ld "$f" 2> /dev/null) in ??-??-??-*) stop READ_ONLY ;; esac
          umask 077
          [ -w "$d" ] && t=$d$4$$ || t=${TMPDIR:-/tmp}/$4$$
          mkdir -m 700 "$t" || stop NO_ROOM
          trap 'rm -f "$t/in" "$t/new" "$t/old"; rmdir "$t"' EXIT
          trap 'exit 1' HUP INT PIPE TERM
          old=${2#none}; new=${3#none}
          cat > "$t/in" || stop NO_ROOM
          [ $(wc -c < "$t/in") -eq $((${old:-0} + ${new:-0})) ] || exit 1
          flush() { dd if=/dev/null of="$1" conv=notrunc,fsync 2> /dev/null || :; }
          shorten() { dd if=/dev/null of="$f" bs=1 seek="$1" 2> /dev/null; }
          breaks() { awk -v n="$1" 'BEGIN { while (n-- > 0) print "" }'; }
          tail -c +$((${old:-0} + 1)) "$t/in" > "$t/new" || stop NO_ROOM
          if [ -z "$old" ]; then
            flush "$t/new"
            [ "$(id -u)" != 0 ] || chown "$(ls -lnd "$d" | awk '{ print $3 }')" "$t/new" || exit 1
            [ ! -e "$f" ] || stop CHANGED
            mv "$t/new" "$f" || exit 1
            stop DONE
          fi
          [ -e "$f" ] || stop CHANGED
          cat "$f" > "$t/old" || stop NO_ROOM
          flush "$t/old"
          cat "$t/old" "$t/new" | cmp -s - "$t/in" || stop CHANGED
          breaks $((old - ${new:-old})) >> "$t/new" || stop NO_ROOM
          cmp -s "$f" "$t/old" || stop CHANGED
          [ -n "$new" ] || { rm -f "$f" || exit 1; stop DONE; }
          trap '' HUP INT PIPE TERM
          breaks $((new - old)) >> "$f" || { shorten "$old"; stop NO_ROOM; }
          if ! { dd if="$t/new" of="$f" bs=8192k conv=notrunc 2> /dev/null && shorten "$new"; }; then
            trap - EXIT; stop "CUT_OFF $t/old"
          fi
          flush "$f"
          say DONE
          """;

  private final Host host;

  /** The script's status word, and the output after it with one character for each byte. */
  private record ScriptResult(String word, String rest) {}

  ShellFile(Host host, String path) {
    super(path);
    this.host = host;
  }

  @Override
  public Optional<String> read() throws IOException {
    ScriptResult result = run(READ, "", Integer.toString(MAX_BYTES));
    if (result.word().equals("ABSENT")) {
      return Optional.empty();
    }
    if (!result.word().equals("SIZE " + result.rest().length())) {
      throw new UserFacingException(
          path() + " changed while it was read, or the login added text to it.");
    }
    return Optional.of(decode(result.rest().getBytes(ISO_8859_1)));
  }

  @Override
  public void compareAndWrite(Optional<String> expected, Optional<String> next) throws IOException {
    String input = expected.orElse("") + next.orElse("");
    String word = run(SWAP, input, size(expected), size(next), BACKUP_PREFIX).word();
    if (word.startsWith(CUT_OFF)) {
      throw cutOff(new String(word.substring(CUT_OFF.length()).getBytes(ISO_8859_1), UTF_8));
    }
  }

  private static String size(Optional<String> text) {
    return text.map(it -> Integer.toString(it.getBytes(UTF_8).length)).orElse("none");
  }

  private ScriptResult run(String script, String input, String... arguments) throws IOException {
    if (!path().startsWith("/")) {
      throw failure(Failure.NO_FOLDER);
    }
    List<String> argv = new ArrayList<>(List.of("sh", "-c", script, "sh", path()));
    argv.addAll(List.of(arguments));
    CommandResult result = host.run(argv, input.getBytes(UTF_8), TIMEOUT);
    String byteForByte = new String(result.output(), ISO_8859_1);
    int mark = byteForByte.indexOf(MARK);
    int end = byteForByte.indexOf('\n', mark + 1);
    if (result.status() != 0 || mark < 0 || end < 0) {
      String cause =
          result.errors().lines().reduce((_, last) -> last).orElse("no reason was given");
      throw new UserFacingException("A command on %s failed: %s".formatted(path(), cause));
    }
    String word = byteForByte.substring(mark + MARK.length(), end);
    Optional<Failure> failure =
        Stream.of(Failure.values()).filter(it -> it.name().equals(word)).findFirst();
    if (failure.isPresent()) {
      throw failure(failure.get());
    }
    return new ScriptResult(word, byteForByte.substring(end + 1));
  }
}
