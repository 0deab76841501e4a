package wakeline.health.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.health.guard.CheckResult.Kind;
import wakeline.host.Host;
import wakeline.host.LocalHost;
import wakeline.io.Errors;
import wakeline.io.Json;
import wakeline.loop.Clock;
import wakeline.loop.Durations;

/**
 * Checks ports and lease files on one machine. Every call blocks, and an exception means that the
 * check could not be made. This computer is asked directly, because Windows has no shell.
 */
sealed interface HostProbe permits LocalProbe, ShellProbe {
  static HostProbe of(Host host, Clock clock) {
    return host instanceof LocalHost ? new LocalProbe(clock) : new ShellProbe(host);
  }

  boolean accepts(String host, int port, Duration timeout) throws IOException;

  /** Returns nothing if there is no such file. */
  Optional<Lease> lease(String file) throws IOException;

  boolean isAlive(long pid) throws IOException;

  default CheckResult checkPort(String host, int port, GuardSettings settings) {
    Duration timeout = settings.time(GuardParameter.PORT_TIMEOUT);
    try {
      return accepts(host, port, timeout)
          ? CheckResult.OK
          : new CheckResult(
              Kind.DOWN,
              "Port %d of %s did not accept within %s."
                  .formatted(port, host, Durations.format(timeout)));
    } catch (IOException e) {
      return CheckResult.blind(Errors.message(e));
    }
  }

  default CheckResult checkLease(String file, GuardSettings settings) throws IOException {
    Optional<Lease> lease = lease(file);
    if (lease.isEmpty()) {
      return new CheckResult(Kind.DOWN, "There is no " + file + ".");
    }
    OptionalLong pid = lease.get().pid();
    if (pid.isPresent() && !isAlive(pid.getAsLong())) {
      return new CheckResult(
          Kind.DOWN, "%s names process %d, which has ended.".formatted(file, pid.getAsLong()));
    }
    Duration age = lease.get().age();
    if (age.abs().compareTo(settings.time(GuardParameter.LEASE_STALE)) <= 0) {
      return CheckResult.OK;
    }
    String length = Durations.format(age.abs());
    return age.isNegative()
        ? CheckResult.blind("%s is dated %s ahead of the clock.".formatted(file, length))
        : new CheckResult(Kind.DOWN, "%s was last touched %s ago.".formatted(file, length));
  }

  /**
   * A lease file.
   *
   * @param age the time since it was touched, by its machine's clock
   * @param head its first few thousand bytes, which may end in the middle of a JSON value
   */
  record Lease(Duration age, String head) {
    static final int HEAD_BYTES = 4096;
    private static final Pattern PID_FIELD = Pattern.compile("\"pid\"\\s*:\\s*\"?(\\d{1,9})\\b");

    /** Reads a JSON field, or a number that stands alone. A longer number is a time. */
    OptionalLong pid() {
      Matcher field = PID_FIELD.matcher(head);
      if (field.find()) {
        return OptionalLong.of(Long.parseLong(field.group(1)));
      }
      JsonNode bare = Json.parse(head.getBytes(UTF_8));
      return bare.asText().matches("\\d{1,7}")
          ? OptionalLong.of(bare.asLong())
          : OptionalLong.empty();
    }
  }
}
