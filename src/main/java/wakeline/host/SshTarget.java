package wakeline.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names a machine for the system's {@code ssh}, which takes the rest from the user's config.
 *
 * @param host a name, an alias from the config, or an IP address without brackets
 * @param configFile replaces the user's config, and is left out of the text form
 */
public record SshTarget(
    Optional<String> user, String host, OptionalInt port, Optional<Path> configFile) {
  // A config's ProxyCommand hands the user and the host to a shell, so both are kept plain.
  private static final Pattern USER = Pattern.compile("[\\p{L}\\d_][\\p{L}\\w.@+-]*");
  private static final Pattern HOST =
      Pattern.compile("[\\p{L}\\d_][\\p{L}\\w.+-]*|\\p{XDigit}*(:[\\p{XDigit}.]*){2,}(%\\w+)?");
  private static final Pattern TYPED =
      Pattern.compile(
          "(?i)(?:ssh\\s+)?(?:ssh://)?(?:(?<user>.*)@)?"
              + "(?:(?:\\[(?<bracketed>.*)]|(?<name>[^:/]*))(?::(?<port>\\d{1,5}))?|(?<bare>[^/]*))/?");

  /** This decodes and runs a script. It has no double quote, which ssh on Windows would lose. */
  private static final String DECODER = "sh -c 'IFS=; set -f; eval $(printf %b $@)' sh";

  /** BSD's csh refuses a word of more than about a thousand characters. */
  private static final int MAX_WORD_CHARS = 900;

  /** ssh must never prompt, nor share a connection that may have died in the laptop's sleep. */
  private static final List<String> OPTIONS =
      List.of(
          "BatchMode=yes",
          "ControlMaster=no",
          "ControlPath=none",
          "ClearAllForwardings=yes",
          "PermitLocalCommand=no",
          "RemoteCommand=none",
          "ConnectTimeout=10",
          "ServerAliveInterval=15",
          "ServerAliveCountMax=4");

  /**
   * Refuses anything that {@code ssh} could read as an option.
   *
   * @throws IllegalArgumentException with a sentence for the user
   */
  public SshTarget {
    if (!HOST.matcher(host).matches() || !USER.matcher(user.orElse("user")).matches()) {
      throw notATarget();
    }
    if (port.orElse(1) < 1 || port.orElse(1) > 65535) {
      throw new IllegalArgumentException("An SSH port is between 1 and 65535.");
    }
  }

  /**
   * Reads {@code host}, {@code user@host}, {@code ssh://user@host:2222} or an alias.
   *
   * @throws IllegalArgumentException with a sentence for the user
   */
  public static SshTarget parse(String typed) {
    Matcher parts = TYPED.matcher(typed.replaceAll("[\\p{Z}\\p{Cf}]", " ").strip());
    if (!parts.matches()) {
      throw notATarget();
    }
    String host =
        Optional.ofNullable(parts.group("bracketed"))
            .or(() -> Optional.ofNullable(parts.group("name")))
            .orElseGet(() -> parts.group("bare"));
    String port = parts.group("port");
    return new SshTarget(
        Optional.ofNullable(parts.group("user")),
        host,
        port == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(port)),
        Optional.empty());
  }

  private static IllegalArgumentException notATarget() {
    return new IllegalArgumentException(
        "That is not an SSH host. It looks like box, me@box or ssh://me@box:2222; options belong in"
            + " your SSH config.");
  }

  public SshTarget withConfig(Path file) {
    return new SshTarget(user, host, port, Optional.of(file));
  }

  /** Returns the arguments that run a command there, so that each word arrives unchanged. */
  List<String> command(List<String> remoteArgv) {
    if (remoteArgv.isEmpty()) {
      throw new IllegalArgumentException("A remote command needs a program.");
    }
    List<String> command = ssh("-T");
    command.add(
        forAnyShell("exec " + remoteArgv.stream().map(SshTarget::quote).collect(joining(" "))));
    return List.copyOf(command);
  }

  /**
   * The login shell reads the command first, and shells disagree about a newline, a {@code !} and a
   * backslash in quotes. So the script travels as octal escapes, which {@code sh} decodes.
   */
  private static String forAnyShell(String script) {
    var line = new StringBuilder(DECODER).append(" '");
    int wordStart = line.length();
    for (byte b : script.getBytes(UTF_8)) {
      if (line.length() - wordStart > MAX_WORD_CHARS) {
        wordStart = line.append("' '").length();
      }
      boolean plain = b >= ' ' && b <= '~' && "'\"\\!".indexOf(b) < 0;
      line.append(plain ? Character.toString(b) : "\\0%03o".formatted(Byte.toUnsignedInt(b)));
    }
    return line.append('\'').toString();
  }

  /** Returns the arguments up to and including the host. */
  List<String> ssh(String... flags) {
    List<String> command = new ArrayList<>(List.of("ssh"));
    configFile.ifPresent(file -> command.addAll(List.of("-F", file.toString())));
    OPTIONS.forEach(option -> command.addAll(List.of("-o", option)));
    command.addAll(List.of(flags));
    user.ifPresent(name -> command.addAll(List.of("-l", name)));
    port.ifPresent(number -> command.addAll(List.of("-p", String.valueOf(number))));
    command.addAll(List.of("--", host));
    return command;
  }

  /** Returns what the user would type to log in there. */
  String login() {
    return "ssh " + this;
  }

  /** Quotes a word for any shell. A backslash goes outside the quotes, for the sake of fish. */
  public static String quote(String word) {
    return "'" + word.replaceAll("['\\\\]", "'\\\\$0'") + "'";
  }

  /** Returns a form that both {@link #parse} and {@code ssh} read. */
  @Override
  public String toString() {
    String login = user.map(name -> name + "@").orElse("");
    if (port.isEmpty()) {
      return login + host;
    }
    return "ssh://"
        + login
        + (host.contains(":") ? "[" + host + "]" : host)
        + ":"
        + port.getAsInt();
  }
}
