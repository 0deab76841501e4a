package wakeline.hermes.discovery;

import wakeline.hermes.rest.HermesEndpoint;
import wakeline.host.SshHost;
import wakeline.host.SshTarget;
import wakeline.net.GatewayAddress;

/**
 * The Hermes of an SSH login: its running gateway, or else its dashboard on port 9119. Nothing is
 * started there but a gateway that exited for lack of clients.
 */
public final class SshHermes implements AutoCloseable {
  private final BackendLocator locator;

  /** Touches nothing yet. An empty profile means the default one. */
  public SshHermes(SshTarget target, String profile) {
    this(target, profile, GatewayAddress.HERMES_PORT);
  }

  /** For a dashboard on a port of the user's own choice. */
  public SshHermes(SshTarget target, String profile, int dashboardPort) {
    locator = new BackendLocator(new RemoteSearch(new SshHost(target), profile, dashboardPort));
  }

  /** Finds the backend on each dial and request, so the link recovers by itself. */
  public HermesEndpoint endpoint() {
    return locator.endpoint();
  }

  /** Ends the SSH connection that brings the tickets, without waiting for it. */
  @Override
  public void close() {
    locator.close();
  }
}
