package wakeline.health.supervisor;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** What runs a gateway, as far as one check could find out. */
public sealed interface Supervision {

  String message();

  default Optional<SystemService> asService() {
    return this instanceof SystemService service ? Optional.of(service) : Optional.empty();
  }

  /** Returns the supervisor if the product's own program must not start a gateway beside it. */
  default Optional<External> asExclusive() {
    return this instanceof External other && other.restartBy() != External.RestartBy.PROGRAM
        ? Optional.of(other)
        : Optional.empty();
  }

  /**
   * No service runs the gateway of this home.
   *
   * @param installable false on a machine that has no service manager, as in most containers
   */
  record None(String message, boolean installable) implements Supervision {
    public None(String message) {
      this(message, true);
    }
  }

  /**
   * Something other than systemd or launchd runs the gateway. A gateway that Wakeline started by
   * itself would be a second one, so {@code restartBy} says what may restart it.
   *
   * @param advice how a person restarts it
   */
  record External(String message, String advice, RestartBy restartBy) implements Supervision {
    /** What can restart such a gateway without starting a second one. */
    public enum RestartBy {
      /** The product's program can, because it asks the supervisor. */
      PROGRAM,
      /** Only a server in the gateway's own container can. */
      SERVER,
      /** Only the supervisor itself can. */
      NONE
    }

    /** Returns the same supervisor, for when Wakeline must not restart the gateway in any way. */
    public External notRestartable() {
      return new External(message, advice, RestartBy.NONE);
    }

    /** Returns what runs the gateway, and what the user can do. */
    public String refusal() {
      return message + " " + advice;
    }
  }

  /** There may be a service, but it could not be read. The message names the cause. */
  record Unknown(String message) implements Supervision {}

  /**
   * A service that belongs to this home.
   *
   * @param pid of its main process, while there is one
   * @param exitStatus of the last process, if that has ended and not by a signal
   * @param signal that ended the last process
   * @param since when it entered this state, by the server's clock
   * @param journal the supervisor's own last lines about it, oldest first; none if unreadable
   */
  record SystemService(
      Service service,
      State state,
      OptionalLong pid,
      OptionalInt exitStatus,
      OptionalInt signal,
      Optional<Instant> since,
      List<JournalLine> journal,
      RestartPolicy policy)
      implements Supervision {

    public SystemService {
      journal = List.copyOf(journal);
    }

    @Override
    public String message() {
      String name = service.name();
      String manager = service.kind().managerName();
      return switch (state) {
        case RUNNING -> "%s says that %s is running.".formatted(manager, name);
        case STARTING -> "%s is starting %s.".formatted(manager, name);
        case STOPPING -> "%s is stopping %s.".formatted(manager, name);
        case STOPPED ->
            exitStatus.orElse(0) == 0 && signal.isEmpty()
                ? "%s says that %s is stopped.".formatted(manager, name)
                : "%s was asked to stop %s, which then %s.".formatted(manager, name, ending());
        case RESTART_PENDING ->
            "%s %s, and %s is about to start it again.".formatted(name, ending(), manager);
        case MISCONFIGURED ->
            "%s exited with 78, a configuration error, and stays down.".formatted(name);
        case GAVE_UP ->
            "%s has given up on %s, which started too often and last %s."
                .formatted(manager, name, ending());
        case FAILED -> "%s %s, and %s has left it down.".formatted(name, ending(), manager);
        case STOPPED_OR_FAILED ->
            "%s %s. Only the journal shows whether that was asked for, and it cannot be read."
                .formatted(name, ending());
      };
    }

    private String ending() {
      if (signal.isPresent()) {
        return "was ended by signal " + signal.getAsInt();
      }
      return exitStatus.isPresent() ? "exited with " + exitStatus.getAsInt() : "ended";
    }
  }

  enum State {
    /** It has a process, which may well be frozen. */
    RUNNING,
    STARTING,
    /** It was asked to stop, either for good or as the first half of a restart. */
    STOPPING,
    /** It was asked to stop, whatever its exit status, or it ended with 0, or it never started. */
    STOPPED,
    /** It ended, with 75 or otherwise, and the supervisor is about to start it again. */
    RESTART_PENDING,
    /** It exited with 78. */
    MISCONFIGURED,
    /** The start limit was reached. */
    GAVE_UP,
    /** It ended badly or with 75, unasked, and nothing will start it again. */
    FAILED,
    /**
     * It is {@link #STOPPED} or {@link #FAILED}. The journal would show which, but is unreadable.
     */
    STOPPED_OR_FAILED
  }

  record JournalLine(Instant at, String text) {}
}
