package wakeline.health.guard.machine;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.host.Host;
import wakeline.host.LocalHost;
import wakeline.loop.Clock;

/** A machine to check things on. An exception means that the check could not be made, and why. */
public sealed interface HostProbe permits LocalProbe, ShellProbe {

  static HostProbe local(Clock clock) {
    return new LocalProbe(clock);
  }

  static HostProbe of(Host host, Clock clock) {
    return host instanceof LocalHost ? local(clock) : new ShellProbe(host);
  }

  boolean accepts(String host, int port, Duration within) throws IOException;

  /** Empty if there is no such file. */
  Optional<Lease> lease(String file) throws IOException;

  boolean isAlive(long pid) throws IOException;

  RestartClaims claims(String folder);

  /**
   * A lease file.
   *
   * @param age since it was touched, by its machine's clock
   * @param head its first few thousand bytes
   */
  record Lease(Duration age, String head) {
    static final int HEAD_BYTES = 4096;

    private static final Pattern PID =
        Pattern.compile("\"pid\"\\s*:\\s*\"?(\\d{1,9})\\b|\\A\\uFEFF?\\s*(\\d{1,7})\\s*\\z");

    /** From a JSON field, or a number that stands alone. A longer one is a time. */
    public OptionalLong pid() {
      Matcher pid = PID.matcher(head);
      return pid.find()
          ? OptionalLong.of(Long.parseLong(pid.group(pid.group(1) != null ? 1 : 2)))
          : OptionalLong.empty();
    }
  }
}
