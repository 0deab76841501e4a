package wakeline.monitor;

import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Queries the operating system for the monitor. */
interface MachineSensors {

  /** This may block or throw. */
  MachineSnapshot snapshot();

  /** This may block or throw. */
  Duration uptime();

  /** Returns the host's addresses, or none if the name is unknown. This may block. */
  List<InetAddress> resolve(String host);

  /** Returns the local address of the route to the target, if there is one. It sends nothing. */
  Optional<InetAddress> sourceToward(InetAddress target);

  /** Returns whether any interface has this address, or true if that is unknown. */
  boolean holds(InetAddress local);
}
