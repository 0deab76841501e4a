package wakeline.monitor.network;

/** Identifies the network that one interface is attached to. */
sealed interface NetworkIdentity {

  /** The key is saved with a connection, so its form must never change. */
  String key();

  /** Identifies a Wi-Fi or Ethernet network by its router's hardware address. */
  record Routed(String subnet, String routerHardware) implements NetworkIdentity {
    @Override
    public String key() {
      return "router " + routerHardware + " " + subnet;
    }
  }

  /**
   * Identifies a Wi-Fi or Ethernet network by this computer's own addresses there. The router's
   * hardware address is unknown before any traffic, and recent macOS hides it. Another network can
   * assign the same addresses, so only the user can vouch for this identity.
   */
  record UnknownRouter(String subnet, String ownAddress, String ownHardware)
      implements NetworkIdentity {
    @Override
    public String key() {
      return "lease " + ownAddress + " " + ownHardware + " " + subnet;
    }
  }

  /** Identifies a VPN by its subnet alone, because its interface's name often changes. */
  record Tunnel(String subnet) implements NetworkIdentity {
    @Override
    public String key() {
      return "tunnel " + subnet;
    }
  }

  /**
   * Identifies a network with no router, such as a direct cable or a bridge to virtual machines.
   */
  record Isolated(String subnet, String adapter) implements NetworkIdentity {
    @Override
    public String key() {
      return "isolated " + adapter + " " + subnet;
    }
  }
}
