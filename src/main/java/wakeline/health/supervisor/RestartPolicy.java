package wakeline.health.supervisor;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What a supervisor is configured to do about a service.
 *
 * @param afterCrash whether it relaunches after exit 1
 * @param after75 whether it relaunches when the gateway asks for that
 * @param after78 whether it relaunches into a configuration error
 * @param delay before a relaunch
 * @param watchdog how long the service may go without reporting that it works
 * @param atBoot whether it starts with the machine, or for a user's service at login
 * @param endsAtLogout whether it lives only while its user is logged in
 * @param triggers the timers and units that start it again after a stop
 */
public record RestartPolicy(
    boolean afterCrash,
    boolean after75,
    boolean after78,
    Duration delay,
    Optional<Duration> watchdog,
    Optional<StartLimit> startLimit,
    boolean atBoot,
    boolean endsAtLogout,
    List<String> triggers) {

  public RestartPolicy {
    triggers = List.copyOf(triggers);
  }

  /** The supervisor gives up once this many starts fall within the interval. */
  public record StartLimit(int starts, Duration interval) {}
}
