package wakeline.health.supervisor;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import wakeline.health.supervisor.Service.Kind;
import wakeline.health.supervisor.Supervision.JournalLine;
import wakeline.health.supervisor.Supervision.State;
import wakeline.health.supervisor.Supervision.SystemService;

/** Reads what {@code systemctl show} and the journal say about one unit. */
final class SystemdUnit {
  static final String PROPERTIES =
      String.join(
          ",",
          "Id,LoadState,FragmentPath,Type,User,ExecStart,EnvironmentFiles",
          "ActiveState,SubState,Result,MainPID,ExecMainCode,ExecMainStatus,NRestarts",
          "StateChangeTimestamp,Restart,RestartUSec,SuccessExitStatus,RestartForceExitStatus",
          "RestartPreventExitStatus,WatchdogUSec,StartLimitIntervalUSec,StartLimitBurst",
          "UnitFileState,TriggeredBy,UpheldBy");

  static final int JOURNAL_LINES = 40;

  private static final int EXITED = 1;
  private static final Pattern ARGV = Pattern.compile("argv\\[]=(.*?) ; ");
  private static final Pattern TIME = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d) ([\\d:]{8}) UTC");
  private static final Pattern LINE = Pattern.compile("(\\d{1,12})\\.(\\d{6}) .*?]: (.*)");
  private static final Pattern DURATION =
      Pattern.compile("(\\d+(?:\\.\\d+)?) *(ms|[smhdw](?!on)|$)");
  private static final Map<String, Long> MILLIS =
      Map.of(
          "ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L, "w", 604_800_000L);

  private final Kind kind;
  private final KeyValueLines fields;
  private final List<JournalLine> journal;

  SystemdUnit(Kind kind, List<String> lines) {
    this.kind = kind;
    fields = new KeyValueLines(lines, "=");
    journal =
        fields.all("Journal").stream()
            .map(LINE::matcher)
            .filter(Matcher::matches)
            .map(
                line ->
                    new JournalLine(
                        Instant.ofEpochSecond(
                            Long.parseLong(line.group(1)), Long.parseLong(line.group(2)) * 1000),
                        line.group(3)))
            .toList();
  }

  boolean wasRead() {
    return !fields.text("ActiveState").isEmpty();
  }

  /** A dashboard, or a script that watches the gateway, has a similar name and the same home. */
  boolean isGateway(ServiceNames names) {
    String id = fields.text("Id");
    return !fields.text("LoadState").equals("not-found")
        && argv().stream().noneMatch(List.of("status", "restart", "stop")::contains)
        && !fields.text("Type").equals("oneshot")
        && (argv().contains("gateway")
            || names.units().stream().anyMatch(it -> id.equals(it + "-gateway.service")));
  }

  ServiceDefinition definition() {
    String user = fields.text("User");
    return new ServiceDefinition(
        fields.text("Home"),
        user.isEmpty() && kind == Kind.SYSTEMD_SYSTEM ? "root" : user,
        ServiceDefinition.profileIn(argv()),
        fields.all("EnvironmentFiles").stream()
            .map(file -> file.replaceFirst(" \\(ignore_errors=\\w+\\)$", ""))
            .filter(file -> !file.isEmpty())
            .toList());
  }

  SystemService read() {
    int pid = fields.number("MainPID").orElse(0);
    int how = pid == 0 ? fields.number("ExecMainCode").orElse(0) : 0;
    OptionalInt status = fields.number("ExecMainStatus");
    OptionalInt exit = how == EXITED ? status : OptionalInt.empty();
    Matcher since = TIME.matcher(fields.text("StateChangeTimestamp"));
    RestartPolicy policy = policy();
    return new SystemService(
        new Service(kind, fields.text("Id"), fields.text("FragmentPath")),
        state(exit.orElse(0), policy),
        pid == 0 ? OptionalLong.empty() : OptionalLong.of(pid),
        exit,
        how > EXITED ? status : OptionalInt.empty(),
        since.find()
            ? Optional.of(Instant.parse(since.group(1) + "T" + since.group(2) + "Z"))
            : Optional.empty(),
        journal,
        policy);
  }

  private State state(int exit, RestartPolicy policy) {
    return switch (fields.text("ActiveState")) {
      case "active", "reloading", "refreshing" -> State.RUNNING;
      case "activating" ->
          fields.text("SubState").startsWith("auto-restart")
              ? State.RESTART_PENDING
              : State.STARTING;
      case "deactivating" -> State.STOPPING;
      case "failed" -> afterFailure(exit, policy);
      // SuccessExitStatus=75 makes a restart request that nobody catches look like a clean end.
      default -> exit == 75 && !policy.after75() ? afterFailure(exit, policy) : State.STOPPED;
    };
  }

  /** {@code Result} names the first failure only, so the start limit seldom shows in it. */
  private State afterFailure(int exit, RestartPolicy policy) {
    if (fields.text("Result").equals("start-limit-hit") || lastRunHas("Start request repeated")) {
      return State.GAVE_UP;
    }
    if (lastRunHas("Stopping ")) {
      return State.STOPPED;
    }
    if (exit == 78) {
      return State.MISCONFIGURED;
    }
    // If a stop had to kill many children, their lines can push its own out of those that we read.
    if (!journal.isEmpty() && lastRun().size() < JOURNAL_LINES) {
      return State.FAILED;
    }
    // A unit that is always relaunched, and is below its start limit, stays down only after a stop.
    int starts = fields.number("NRestarts").orElse(0) + 1;
    boolean belowLimit = policy.startLimit().map(limit -> starts < limit.starts()).orElse(true);
    return fields.text("Restart").equals("always") && belowLimit && relaunches(exit)
        ? State.STOPPED
        : State.STOPPED_OR_FAILED;
  }

  private boolean lastRunHas(String start) {
    return lastRun().stream().anyMatch(text -> text.startsWith(start));
  }

  /** Returns the lines since the last start, without the unit's name that some begin with. */
  private List<String> lastRun() {
    return journal.reversed().stream()
        .map(line -> line.text().replace(fields.text("Id") + ": ", ""))
        .takeWhile(text -> !text.startsWith("Started ") && !text.startsWith("Starting "))
        .toList();
  }

  private RestartPolicy policy() {
    int burst = fields.number("StartLimitBurst").orElse(0);
    return new RestartPolicy(
        relaunches(1),
        relaunches(75),
        relaunches(78),
        duration("RestartUSec").orElse(Duration.ZERO),
        watchdog(),
        duration("StartLimitIntervalUSec")
            .filter(_ -> burst > 0)
            .map(interval -> new RestartPolicy.StartLimit(burst, interval)),
        fields.text("UnitFileState").equals("enabled"),
        fields.text("Linger").equals("no"),
        Stream.concat(fields.words("TriggeredBy").stream(), fields.words("UpheldBy").stream())
            .toList());
  }

  /** Until a unit has run, systemd shows "infinity" whatever its files say. */
  private Optional<Duration> watchdog() {
    return duration(
        fields.text("WatchdogUSec").equals("infinity") ? "WatchdogSec" : "WatchdogUSec");
  }

  private boolean relaunches(int status) {
    String code = Integer.toString(status);
    if (fields.words("RestartPreventExitStatus").contains(code)) {
      return false;
    }
    boolean clean = status == 0 || fields.words("SuccessExitStatus").contains(code);
    return fields.words("RestartForceExitStatus").contains(code)
        || List.of("always", clean ? "on-success" : "on-failure").contains(fields.text("Restart"));
  }

  /** Parses a length such as "1min 30s", or bare seconds. Both 0 and "infinity" mean off. */
  private Optional<Duration> duration(String key) {
    return DURATION
        .matcher(fields.text(key))
        .results()
        .map(it -> Double.parseDouble(it.group(1)) * MILLIS.getOrDefault(it.group(2), 1000L))
        .map(millis -> Duration.ofMillis(Math.round(millis)))
        .reduce(Duration::plus)
        .filter(Duration::isPositive);
  }

  private List<String> argv() {
    Matcher argv = ARGV.matcher(fields.text("ExecStart"));
    return argv.find() ? List.of(argv.group(1).split(" ", -1)) : List.of();
  }
}
