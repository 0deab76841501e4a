package wakeline.monitor;

import java.util.Optional;

/** How one network interface is attached to its network. */
sealed interface Attachment {

  /** Saved with a connection, so its form never changes. Empty while the network is unknown. */
  Optional<String> identity();

  /** Wi-Fi or Ethernet. The router's hardware address is unknown until it has been spoken to. */
  record Routed(String subnet, Optional<String> routerHardware) implements Attachment {
    @Override
    public Optional<String> identity() {
      return routerHardware.map(router -> "router " + router + " " + subnet);
    }
  }

  /** A VPN, which is the same network from every café. Its interface's name often changes. */
  record Tunnel(String subnet) implements Attachment {
    @Override
    public Optional<String> identity() {
      return Optional.of("tunnel " + subnet);
    }
  }

  /** A network with no router: a cable to one machine, or a bridge to virtual ones. */
  record Isolated(String subnet, String adapter) implements Attachment {
    @Override
    public Optional<String> identity() {
      return Optional.of("isolated " + adapter + " " + subnet);
    }
  }
}
