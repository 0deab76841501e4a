package wakeline.monitor.network;

/** How one network interface is attached to its network. */
sealed interface NetworkIdentity {

  /** Saved with a connection, so its form never changes. */
  String key();

  /** Wi-Fi or Ethernet, known by its router's hardware address. */
  record Routed(String subnet, String routerHardware) implements NetworkIdentity {
    @Override
    public String key() {
      return "router " + routerHardware + " " + subnet;
    }
  }

  /**
   * Wi-Fi or Ethernet whose router's hardware address is unknown: nothing has spoken to it yet, or
   * the system hides it, as recent macOS does. What is left is this computer's own addresses there.
   * Another network can give it the same ones, so only the user can vouch for this identity.
   */
  record UnknownRouter(String subnet, String ownAddress, String ownHardware)
      implements NetworkIdentity {
    @Override
    public String key() {
      return "lease " + ownAddress + " " + ownHardware + " " + subnet;
    }
  }

  /** A VPN, which is the same network from every café. Its interface's name often changes. */
  record Tunnel(String subnet) implements NetworkIdentity {
    @Override
    public String key() {
      return "tunnel " + subnet;
    }
  }

  /** A network with no router: a cable to one machine, or a bridge to virtual ones. */
  record Isolated(String subnet, String adapter) implements NetworkIdentity {
    @Override
    public String key() {
      return "isolated " + adapter + " " + subnet;
    }
  }
}
