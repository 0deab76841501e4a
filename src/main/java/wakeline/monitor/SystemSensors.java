package wakeline.monitor;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.channels.DatagramChannel;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import oshi.SystemInfo;
import oshi.hardware.HardwareAbstractionLayer;
import oshi.hardware.NetworkIF;
import oshi.hardware.NetworkIF.IfOperStatus;
import wakeline.net.DnsLookup;

/** Reads the real machine, with OSHI for snapshots and the JDK for the cheap queries of a tick. */
public final class SystemSensors implements MachineSensors {
  private static final int DISCARD_PORT = 9;

  // Loading OSHI takes a third of a second, so it waits for the first reading.
  private @Nullable SystemInfo oshi;

  private synchronized SystemInfo oshi() {
    if (oshi == null) {
      oshi = new SystemInfo();
    }
    return oshi;
  }

  @Override
  public MachineSnapshot snapshot() {
    HardwareAbstractionLayer hardware = oshi().getHardware();
    // A kept NetworkIF never sees a new address, and without `true` VPN tunnels are left out.
    return new MachineSnapshot(
        hardware.getNetworkIFs(true).stream().flatMap(SystemSensors::addressesOf).toList(),
        hardware.getPowerSources().stream()
            .anyMatch(source -> source.isDischarging() && !source.isPowerOnLine()));
  }

  private static Stream<MachineSnapshot.Address> addressesOf(NetworkIF adapter) {
    // Tunnels and loopback are UNKNOWN for as long as they work.
    IfOperStatus status = adapter.getIfOperStatus();
    boolean up = status == IfOperStatus.UP || status == IfOperStatus.UNKNOWN;
    return Stream.concat(Stream.of(adapter.getIPv4addr()), Stream.of(adapter.getIPv6addr()))
        .map(
            text ->
                new MachineSnapshot.Address(adapter.getName(), InetAddress.ofLiteral(text), up));
  }

  @Override
  public Duration uptime() {
    return Duration.ofSeconds(oshi().getOperatingSystem().getSystemUptime());
  }

  @Override
  public List<InetAddress> resolve(String host) {
    try {
      return DnsLookup.resolve(host);
    } catch (UnknownHostException e) {
      return List.of();
    }
  }

  @Override
  public Optional<InetAddress> sourceToward(InetAddress target) {
    // Connecting a datagram socket only consults the routing table.
    try (DatagramChannel channel = DatagramChannel.open()) {
      channel.connect(new InetSocketAddress(target, DISCARD_PORT));
      return Optional.of(channel.socket().getLocalAddress()).filter(a -> !a.isAnyLocalAddress());
    } catch (IOException | UnsupportedOperationException | IllegalArgumentException e) {
      // The last two are an IPv6 target on a machine without IPv6.
      return Optional.empty();
    }
  }

  @Override
  public boolean holds(InetAddress local) {
    try {
      return NetworkInterface.getByInetAddress(local) != null;
    } catch (SocketException e) {
      return true;
    }
  }
}
