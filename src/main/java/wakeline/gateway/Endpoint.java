package wakeline.gateway;

import static wakeline.net.GatewayAddress.HERMES_PORT;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import wakeline.host.SshTarget;
import wakeline.monitor.network.NetworkIdentifier;
import wakeline.net.GatewayAddress;
import wakeline.net.HostNames;

/** One of a connection's addresses. Its {@code toString} is what {@link #parse} reads back. */
public sealed interface Endpoint {

  /**
   * Reads an address as it was typed or stored.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  static Endpoint parse(String typed) {
    return parse(typed, HERMES_PORT, HostNames::looksPublic);
  }

  private static Endpoint parse(String typed, int defaultPort, Predicate<String> meansHttps) {
    String text = typed.strip();
    String lower = text.toLowerCase(Locale.ROOT);
    if (lower.equals(ThisComputer.NAME.toLowerCase(Locale.ROOT))) {
      return new ThisComputer();
    }
    return lower.startsWith("ssh://") || lower.startsWith("ssh ")
        ? Ssh.parse(text, defaultPort)
        : new Direct(GatewayAddress.parse(text, defaultPort, meansHttps));
  }

  /** Reads addresses, one to a line. There must be at least one. */
  static List<Endpoint> parseAll(String lines) {
    return parseAll(lines, HERMES_PORT);
  }

  static List<Endpoint> parseAll(String lines, int defaultPort) {
    return parseAll(lines, defaultPort, HostNames::looksPublic);
  }

  /** Reads what the user has just typed, and blocks to look up each name that has no scheme. */
  static List<Endpoint> resolveAll(String lines, int defaultPort) {
    return parseAll(lines, defaultPort, NetworkIdentifier::meansHttps);
  }

  private static List<Endpoint> parseAll(
      String lines, int defaultPort, Predicate<String> meansHttps) {
    return lines.isBlank()
        ? List.of(parse(lines))
        : lines
            .lines()
            .filter(line -> !line.isBlank())
            .map(line -> parse(line, defaultPort, meansHttps))
            .distinct()
            .toList();
  }

  /** Writes what {@link #parseAll} reads. */
  static String lines(List<Endpoint> endpoints) {
    return endpoints.stream().map(Endpoint::toString).collect(Collectors.joining("\n"));
  }

  /** Returns a name for a connection that has been given none. */
  String shortName();

  /** A URL. */
  record Direct(GatewayAddress address) implements Endpoint {
    /** Returns whether the secrets and the chat appear to cross a network unencrypted. */
    public boolean isPlainAndRemote() {
      return !address.secure() && !address.isLoopback();
    }

    @Override
    public String shortName() {
      return address.hostAndPort();
    }

    @Override
    public String toString() {
      return address.toString();
    }
  }

  /** A tunnel to a port on the other machine's loopback, written {@code ssh me@box 9119}. */
  record Ssh(SshTarget target, int port) implements Endpoint {

    private static final Pattern FORM =
        Pattern.compile("(?i)(?:ssh\\s+)?(\\S+)(?:\\s+(\\d{1,5}))?");

    private static Ssh parse(String text, int defaultPort) {
      Matcher form = FORM.matcher(text);
      if (!form.matches()) {
        throw new IllegalArgumentException(
            "An SSH address looks like “ssh me@box”. Options belong in your SSH config.");
      }
      int port = form.group(2) == null ? defaultPort : Integer.parseInt(form.group(2));
      if (port < 1 || port > 65535) {
        throw new IllegalArgumentException("The gateway's port is between 1 and 65535.");
      }
      return new Ssh(SshTarget.parse(form.group(1)), port);
    }

    @Override
    public String shortName() {
      return target.toString();
    }

    @Override
    public String toString() {
      return "ssh " + target + (port == HERMES_PORT ? "" : " " + port);
    }
  }

  /** The gateway that is installed on this computer, which its product may start. */
  record ThisComputer() implements Endpoint {
    private static final String NAME = "This computer";

    @Override
    public String shortName() {
      return NAME;
    }

    @Override
    public String toString() {
      return NAME;
    }
  }
}
