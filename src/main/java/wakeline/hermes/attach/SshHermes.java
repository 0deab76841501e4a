package wakeline.hermes.attach;

import java.util.List;
import wakeline.hermes.HermesEntrance;
import wakeline.host.Host;
import wakeline.host.SshRoute;
import wakeline.host.SshTarget;
import wakeline.link.GatewayAddress;
import wakeline.link.Route;

/**
 * The Hermes of an SSH login: its running gateway, or else its dashboard on port 9119. Nothing is
 * ever started there.
 */
public final class SshHermes implements AutoCloseable {
  private final Attachment attachment;

  /** Touches nothing yet. An empty profile means the default one. */
  public SshHermes(SshTarget target, String profile) {
    this(target, profile, GatewayAddress.HERMES_PORT);
  }

  /** For a dashboard on a port of the user's own choice. */
  public SshHermes(SshTarget target, String profile, int dashboardPort) {
    attachment = new Attachment(new RemoteSearch(new OverSsh(target), profile, dashboardPort));
  }

  /** Finds the backend on each dial and request, so the link recovers by itself. */
  public HermesEntrance entrance() {
    return attachment.entrance();
  }

  /** Ends the SSH connection that brings the tickets, without waiting for it. */
  @Override
  public void close() {
    attachment.close();
  }

  private record OverSsh(SshTarget target) implements Host {
    @Override
    public ProcessBuilder command(List<String> argv) {
      var command = new ProcessBuilder(target.command(argv));
      // BatchMode does not reach the ssh of a ProxyJump, but the environment does.
      command.environment().put("SSH_ASKPASS_REQUIRE", "force");
      command.environment().put("SSH_ASKPASS", "false");
      return command;
    }

    @Override
    public Route loopback(int port) {
      return new SshRoute(target, port);
    }
  }
}
