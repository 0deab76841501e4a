package wakeline.host;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import wakeline.link.Route;
import wakeline.link.TroubleException;

/** The machine behind an SSH login. */
public record SshHost(SshTarget target) implements Host {
  /** The status with which ssh reports a failure of its own. */
  private static final int SSH_FAILED = 255;

  @Override
  public ProcessBuilder command(List<String> argv) {
    var command = new ProcessBuilder(target.command(argv));
    // BatchMode does not reach the ssh of a ProxyJump, but the environment does.
    command.environment().put("SSH_ASKPASS_REQUIRE", "force");
    command.environment().put("SSH_ASKPASS", "false");
    return command;
  }

  /** A login script may print a banner, so the output can begin with lines that are not ours. */
  @Override
  public Ran run(List<String> argv, byte[] input, Duration patience) throws IOException {
    Ran ran = Ran.toItsEnd(command(argv), input, patience);
    if (ran.status() == SSH_FAILED) {
      var complaints = new SshComplaints(target, 0);
      ran.errors().lines().forEach(complaints::add);
      throw new TroubleException(complaints.trouble());
    }
    return ran;
  }

  @Override
  public Route loopback(int port) {
    return new SshRoute(target, port);
  }
}
