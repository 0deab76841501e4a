package wakeline.monitor.network;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import oshi.SystemInfo;
import oshi.software.os.NetworkParams.IPRoute;
import oshi.util.ExecutingCommand;
import wakeline.io.OperatingSystem;

/** Reads a {@link NetworkIdentity} from the tables of routes and neighbours. It sends nothing. */
final class NetworkIdentityReader {
  private static final Path LINUX_NEIGHBOURS = Path.of("/proc/net/arp");
  private static final Pattern HARDWARE =
      Pattern.compile("\\b\\p{XDigit}{1,2}([:-]\\p{XDigit}{1,2}){5}\\b");

  private NetworkIdentityReader() {}

  /** Identifies the network of the interface that holds this local address, if one still does. */
  static Optional<NetworkIdentity> of(InetAddress local) {
    try {
      NetworkInterface adapter = NetworkInterface.getByInetAddress(local);
      return adapter == null ? Optional.empty() : Optional.of(of(adapter, local));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static NetworkIdentity of(NetworkInterface adapter, InetAddress local)
      throws IOException {
    String subnet = subnets(adapter);
    if (adapter.isPointToPoint()
        || (adapter.getHardwareAddress() == null && !adapter.isLoopback())) {
      return new NetworkIdentity.Tunnel(subnet);
    }
    byte[] hardware = Objects.requireNonNullElse(adapter.getHardwareAddress(), new byte[0]);
    var unknownRouter =
        new NetworkIdentity.UnknownRouter(
            subnet, local.getHostAddress(), HexFormat.ofDelimiter(":").formatHex(hardware));
    List<IPRoute> routes = new SystemInfo().getOperatingSystem().getNetworkParams().getRoutes();
    if (routes.isEmpty() && !adapter.isLoopback()) {
      // OSHI returns no routes when its query fails, so there may still be a router.
      return unknownRouter;
    }
    Optional<IPRoute> outward =
        routes.stream()
            .filter(route -> route.isGateway() && route.getGateway().length == 4)
            .filter(
                route ->
                    route.getInterfaceIndex() == adapter.getIndex()
                        || adapter.getName().equals(route.getInterfaceName()))
            .min(
                Comparator.comparingInt(IPRoute::getPrefixLength)
                    .thenComparingLong(IPRoute::getMetric));
    if (outward.isEmpty()) {
      return new NetworkIdentity.Isolated(subnet, adapter.getName());
    }
    String router = InetAddress.getByAddress(outward.get().getGateway()).getHostAddress();
    return hardwareOf(router, neighbours(adapter, router))
        .<NetworkIdentity>map(found -> new NetworkIdentity.Routed(subnet, found))
        .orElse(unknownRouter);
  }

  /** Uses only the IPv4 subnets if there are any, since a provider can change the IPv6 prefix. */
  private static String subnets(NetworkInterface adapter) {
    List<InterfaceAddress> all = adapter.getInterfaceAddresses();
    List<InterfaceAddress> ipv4 =
        all.stream().filter(each -> each.getAddress() instanceof Inet4Address).toList();
    return (ipv4.isEmpty() ? all : ipv4)
        .stream()
            .map(each -> subnet(each.getAddress(), each.getNetworkPrefixLength()))
            .distinct()
            .sorted()
            .collect(joining(","));
  }

  static String subnet(InetAddress member, int prefixLength) {
    byte[] bytes = member.getAddress();
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] &= (byte) (0xff00 >> Math.clamp(prefixLength - 8L * i, 0, 8));
    }
    try {
      return InetAddress.getByAddress(bytes).getHostAddress() + "/" + prefixLength;
    } catch (UnknownHostException e) {
      throw new IllegalStateException("The length is that of an address", e);
    }
  }

  private static List<String> neighbours(NetworkInterface adapter, String router)
      throws IOException {
    if (Files.exists(LINUX_NEIGHBOURS)) {
      return Files.readAllLines(LINUX_NEIGHBOURS).stream()
          .filter(line -> line.endsWith(" " + adapter.getName()))
          .toList();
    }
    // Two interfaces can each have a router at the same address, so the query names one.
    if (OperatingSystem.current() == OperatingSystem.WINDOWS) {
      return adapter
          .inetAddresses()
          .filter(Inet4Address.class::isInstance)
          .map(own -> new String[] {"arp", "-a", router, "-N", own.getHostAddress()})
          .flatMap(command -> ExecutingCommand.runNative(command).stream())
          .toList();
    }
    return ExecutingCommand.runNative(
        new String[] {"/usr/sbin/arp", "-n", "-i", adapter.getName(), router});
  }

  /** Finds a neighbour in the table of Linux, macOS or Windows. */
  static Optional<String> hardwareOf(String ip, List<String> table) {
    return table.stream()
        .filter(line -> List.of(line.split("[\\s()]+")).contains(ip))
        .flatMap(line -> HARDWARE.matcher(line).results().map(MatchResult::group))
        .map(
            hardware ->
                Stream.of(hardware.split("[:-]"))
                    .map(octet -> "%02x".formatted(Integer.parseInt(octet, 16)))
                    .collect(joining(":")))
        .filter(hardware -> !hardware.equals("00:00:00:00:00:00"))
        .findFirst();
  }
}
