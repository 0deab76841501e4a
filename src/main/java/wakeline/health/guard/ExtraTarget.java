package wakeline.health.guard;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A target besides the gateway that is checked and escalated, and never restarted. Its {@code
 * toString} is what {@link #parseAll} reads back.
 */
public sealed interface ExtraTarget {

  String name();

  /** The port must accept a connection. */
  record Port(String name, String host, int port) implements ExtraTarget {
    private static final Pattern FORM =
        Pattern.compile("(?:(\\w[\\w.-]*):|\\[([\\p{XDigit}:.]+)]:)?(\\d+)");

    @Override
    public String toString() {
      return name + "=" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
  }

  /** The file must have been touched lately, and any process that it names must be alive. */
  record Lease(String name, String file) implements ExtraTarget {
    @Override
    public String toString() {
      return name + "=" + file;
    }
  }

  /**
   * Reads {@code db=5432}, {@code db=host:5432} and {@code worker=/run/worker.lock}, and skips
   * blank entries.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  static List<ExtraTarget> parseAll(List<String> typed) {
    var targets = new ArrayList<ExtraTarget>();
    for (String entry : typed.stream().filter(it -> !it.isBlank()).toList()) {
      ExtraTarget target = parse(entry.strip());
      if (target.name().equalsIgnoreCase(TargetState.GATEWAY)
          || targets.stream().anyMatch(it -> it.name().equalsIgnoreCase(target.name()))) {
        throw new IllegalArgumentException("The name “" + target.name() + "” is taken.");
      }
      targets.add(target);
    }
    return List.copyOf(targets);
  }

  static int parsePort(String typed) {
    String digits = typed.strip();
    int port = digits.matches("\\d{1,5}") ? Integer.parseInt(digits) : 0;
    if (port < 1 || port > 65_535) {
      throw new IllegalArgumentException("A port is a whole number from 1 to 65535.");
    }
    return port;
  }

  private static ExtraTarget parse(String entry) {
    String[] halves = entry.split("\\s*=\\s*", 2);
    if (halves.length == 2 && halves[0].matches("[\\p{L}\\p{N}][\\p{L}\\p{N} ._-]{0,39}")) {
      if (halves[1].matches("(/|[A-Za-z]:[/\\\\])\\P{Cc}+")) {
        return new Lease(halves[0], halves[1]);
      }
      Matcher form = Port.FORM.matcher(halves[1]);
      if (form.matches()) {
        String host = form.group(1) != null ? form.group(1) : form.group(2);
        return new Port(halves[0], host == null ? "127.0.0.1" : host, parsePort(form.group(3)));
      }
    }
    throw new IllegalArgumentException(
        "“%s” is not a target. Write NAME=PORT, NAME=HOST:PORT or NAME=/full/path/of/a/lease."
            .formatted(entry));
  }
}
