package wakeline.health.supervisor;

import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads lines that hold a key, a separator and a value. A key may repeat. */
record KeyValueLines(List<String> lines, String separator) {
  private static final Pattern NUMBER = Pattern.compile("\\b\\d{1,9}\\b");

  List<String> all(String key) {
    String start = key + separator;
    return lines.stream()
        .map(String::stripLeading)
        .filter(line -> line.startsWith(start))
        .map(line -> line.substring(start.length()))
        .toList();
  }

  String text(String key) {
    return all(key).stream().findFirst().orElse("");
  }

  List<String> words(String key) {
    return Pattern.compile(" ").splitAsStream(text(key)).filter(it -> !it.isEmpty()).toList();
  }

  /** Returns the first whole number in the value, as the 9 of "Killed: 9". */
  OptionalInt number(String key) {
    Matcher number = NUMBER.matcher(text(key));
    return number.find() ? OptionalInt.of(Integer.parseInt(number.group())) : OptionalInt.empty();
  }
}
