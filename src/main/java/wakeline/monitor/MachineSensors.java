package wakeline.monitor;

import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What the monitor asks the operating system. */
interface MachineSensors {

  /** May block or throw. */
  MachineSnapshot snapshot();

  /** May block or throw. */
  Duration uptime();

  /** The host's addresses, or none if the name is unknown. May block. */
  List<InetAddress> resolve(String host);

  /** The local address of the route to the target, if there is a route. Sends nothing. */
  Optional<InetAddress> sourceToward(InetAddress target);

  /** Whether any interface has this address; true when in doubt. */
  boolean holds(InetAddress local);
}
