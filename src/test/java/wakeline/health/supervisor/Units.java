package wakeline.health.supervisor;

import java.util.List;
import java.util.stream.Stream;
import wakeline.health.supervisor.Supervision.SystemService;

/** Units as {@code systemctl show} describes them. */
public final class Units {
  private Units() {}

  /** Of two lines with one key, the first counts. */
  public static SystemService user(String... lines) {
    List<String> all = Stream.concat(Stream.of(lines), Stream.of("Id=g.service")).toList();
    return new SystemdUnit(Service.Kind.SYSTEMD_USER, all).read();
  }
}
