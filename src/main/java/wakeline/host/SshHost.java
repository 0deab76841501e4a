package wakeline.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import wakeline.io.OperatingSystem;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.Route;

/** Runs commands behind an SSH login, with the account's {@link LoginEnvironment}. */
public final class SshHost implements Host {
  /** ssh reports a failure of its own with this status. */
  private static final int SSH_FAILED = 255;

  /** Start-up files print before a command and after it, so $1 marks both ends of its output. */
  private static final String MARKED =
      """
      mark=$1; shift
      printf %s "$mark" >&2; printf %s "$mark"
      (exec "$@")
      printf %s "$mark$?$mark"; printf %s "$mark" >&2
      """;

  /** A banner may lack its last line break, and would then join the command's first line. */
  private static final String ON_A_NEW_LINE = "echo; exec \"$@\"";

  private final SshTarget target;

  /** The first {@link #run} reads this along the way, so that it costs no login of its own. */
  private volatile @Nullable LoginEnvironment environment;

  public SshHost(SshTarget target) {
    this.target = target;
  }

  /** The output can begin with a banner. */
  @Override
  public ProcessBuilder command(List<String> argv) {
    return ssh(setUp(environment) + ON_A_NEW_LINE, argv);
  }

  /** The result holds only what the command itself printed. */
  @Override
  public CommandResult run(List<String> argv, byte[] input, Duration timeout) throws IOException {
    LoginEnvironment known = environment;
    String mark = UUID.randomUUID().toString();
    var arguments = new ArrayList<>(List.of(mark));
    arguments.addAll(argv);
    CommandResult result =
        CommandResult.run(
            ssh(setUp(known) + MARKED, arguments),
            input,
            known == null ? timeout.plus(LoginEnvironment.TIMEOUT) : timeout);
    Matcher parts =
        Pattern.compile("(?s)(.*?)%1$s(.*?)%1$s(\\d+)%1$s".formatted(mark))
            .matcher(new String(result.output(), ISO_8859_1));
    if (!parts.lookingAt()) {
      throw failure(result, mark);
    }
    if (known == null) {
      environment = LoginEnvironment.parse(new String(parts.group(1).getBytes(ISO_8859_1), UTF_8));
    }
    String[] errors = result.errors().split(mark, -1);
    return new CommandResult(
        Integer.parseInt(parts.group(3)),
        parts.group(2).getBytes(ISO_8859_1),
        errors[Math.min(1, errors.length - 1)]);
  }

  @Override
  public Route loopback(int port) {
    return new SshRoute(target, port);
  }

  private static String setUp(@Nullable LoginEnvironment known) {
    return known == null ? LoginEnvironment.SCRIPT : known.exports();
  }

  private ProcessBuilder ssh(String script, List<String> arguments) {
    var argv = new ArrayList<>(List.of("sh", "-c", script, "sh"));
    argv.addAll(arguments);
    return SshProgram.system().command(target.command(argv));
  }

  private ConnectFailureException failure(CommandResult result, String mark) {
    var errorParser = new SshErrorParser(target, 0, OperatingSystem.current());
    if (result.status() == SSH_FAILED) {
      result.errors().replace(mark, "").lines().forEach(errorParser::add);
      return new ConnectFailureException(errorParser.failure());
    }
    // What follows the mark is the command's own output, which may be a file with secrets in it.
    result.text().split(mark, -1)[0].lines().forEach(errorParser::add);
    result.errors().replace(mark, "").lines().forEach(errorParser::add);
    return new ConnectFailureException(errorParser.commandNotRun());
  }
}
