package wakeline.watchdog;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads and writes a list of targets on one line: {@code id=db port=5432; id=worker
 * leaseFile="/run/a b.lock"}. A quote inside quotes is doubled, so that a Windows path needs no
 * escapes.
 */
public final class TargetListFormat {
  private static final List<String> NAMES = List.of("id", "host", "port", "leaseFile");
  private static final String ADVICE =
      " Write targets as in: id=db host=10.0.0.2 port=5432; id=worker port=9000 leaseFile=/run/w.lock";
  private static final Pattern BARE = Pattern.compile("[^\\s;,\"=]*+");
  private static final Pattern TOKEN =
      Pattern.compile(
          "[\\s,]*+(?:(?<end>;|\\z)|(?:(?<name>\\w++)=)?"
              + "(?:\"(?<quoted>(?:[^\"]++|\"\")*+)\"|(?<bare>[^\\s;,\"]*+))(?=[\\s;,]|\\z))");

  private TargetListFormat() {}

  /** Formats rows of {@link WatchTarget#fields}, valid or not. Empty rows are left out. */
  public static String write(List<List<String>> rows) {
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, NAMES.size())
                    .filter(i -> !row.get(i).isBlank())
                    .mapToObj(i -> NAMES.get(i) + "=" + quoted(row.get(i)))
                    .collect(joining(" ")))
        .filter(row -> !row.isEmpty())
        .collect(joining("; "));
  }

  private static String quoted(String text) {
    return BARE.matcher(text).matches() ? text : '"' + text.replace("\"", "\"\"") + '"';
  }

  static SettingValue.Targets read(String text) {
    List<WatchTarget> targets = new ArrayList<>();
    Map<String, String> fields = new HashMap<>();
    Matcher token = TOKEN.matcher(text + ";");
    for (int at = 0; at <= text.length(); at = token.end()) {
      if (!token.region(at, text.length() + 1).lookingAt()) {
        throw new IllegalArgumentException("A quote is out of place." + ADVICE);
      }
      if (token.group("end") == null) {
        addField(token, fields);
      } else if (!fields.isEmpty()) {
        targets.add(target(fields, targets));
        fields.clear();
      }
    }
    return new SettingValue.Targets(List.copyOf(targets));
  }

  private static void addField(Matcher token, Map<String, String> fields) {
    String typed = token.group("name") == null ? "id" : token.group("name");
    String name =
        NAMES.stream()
            .filter(typed::equalsIgnoreCase)
            .findFirst()
            .orElseThrow(
                () -> new IllegalArgumentException("A target has no " + typed + "." + ADVICE));
    String quoted = token.group("quoted");
    String value = quoted == null ? token.group("bare") : quoted.replace("\"\"", "\"");
    if (fields.put(name, value.strip()) != null) {
      throw new IllegalArgumentException("A target has its " + name + " twice." + ADVICE);
    }
  }

  private static WatchTarget target(Map<String, String> fields, List<WatchTarget> earlier) {
    String id =
        field(fields, "id")
            .orElseThrow(() -> new IllegalArgumentException("Each target needs an id."));
    if (earlier.stream().anyMatch(target -> target.id().equals(id))) {
      throw new IllegalArgumentException("Two targets have the id " + id + ".");
    }
    OptionalInt port =
        field(fields, "port").stream().mapToInt(typed -> port(id, typed)).findFirst();
    return new WatchTarget(id, field(fields, "host"), port, field(fields, "leaseFile"));
  }

  private static int port(String id, String typed) {
    try {
      return (int) ((SettingValue.Amount) new ValueType.Count(1, 65535).parse(typed)).number();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("The port of " + id + ": " + e.getMessage(), e);
    }
  }

  private static Optional<String> field(Map<String, String> fields, String name) {
    return Optional.ofNullable(fields.get(name)).filter(value -> !value.isEmpty());
  }
}
