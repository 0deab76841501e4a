package wakeline.health.supervisor;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import wakeline.health.supervisor.Supervision.State;
import wakeline.health.supervisor.Supervision.SystemService;
import wakeline.host.GatewayHome;
import wakeline.host.ShellScript;
import wakeline.io.UserFacingException;

/** Finds launchd's jobs and reads their state. */
final class Launchd {
  private static final int DEFAULT_THROTTLE_SECONDS = 10;

  /** A job lives in the gui domain, or in the user domain if it was started over SSH. */
  static final String FIND =
      """
      if command -v launchctl >/dev/null; then
        part launchctl
        key() { echo "$1 = $(plutil -extract "$1" ${2:-raw} -o - "$file" 2>/dev/null | tr -d '\\n\\t')"; }
        for prefix in $3; do
          for file in "$HOME/Library/LaunchAgents/$prefix"*.plist; do
            [ -e "$file" ] || continue
            label=$(plutil -extract Label raw -o - "$file") || { part job-silent; echo "$file"; continue; }
            part job
            echo "File = $file"; echo "Label = $label"
            key RunAtLoad; key ThrottleInterval; key KeepAlive xml1; key ProgramArguments xml1
            if home=$(plutil -extract "EnvironmentVariables.$4" raw -o - "$file" 2>/dev/null); then
              echo "Home = $home"
            fi
            for domain in gui user; do launchctl print "$domain/$(id -u)/$label" 2>/dev/null; done |
              grep -E '^.?(state|pid|last exit code|last terminating signal) = '
          done
        done
      fi
      """;

  private Launchd() {}

  static List<SystemService> services(
      ShellScript.Output output, GatewayHome home, ServiceNames names) throws IOException {
    var ours = new ArrayList<SystemService>();
    for (ShellScript.Part part : output.all("job")) {
      var job = new KeyValueLines(part.lines(), " = ");
      List<String> argv = List.of(job.text("ProgramArguments").split("(</?string>)+", -1));
      if (new ServiceDefinition(job.text("Home"), "", ServiceDefinition.profileIn(argv), List.of())
          .serves(home, names)) {
        ours.add(read(job));
      }
    }
    if (ours.isEmpty() && output.has("job-silent")) {
      throw new UserFacingException(
          output.text("job-silent") + " cannot be read as a launchd job.");
    }
    return ours;
  }

  private static SystemService read(KeyValueLines job) {
    OptionalInt pid = job.number("pid");
    OptionalInt exit = pid.isEmpty() ? job.number("last exit code") : OptionalInt.empty();
    OptionalInt signal =
        pid.isEmpty() ? job.number("last terminating signal") : OptionalInt.empty();
    return new SystemService(
        new Service(Service.Kind.LAUNCHD, job.text("Label"), job.text("File")),
        pid.isPresent() ? State.RUNNING : whileDown(job, exit.orElse(0), signal.isPresent()),
        pid.isPresent() ? OptionalLong.of(pid.getAsInt()) : OptionalLong.empty(),
        exit,
        signal,
        Optional.empty(),
        List.of(),
        policy(job));
  }

  private static State whileDown(KeyValueLines job, int exit, boolean signalled) {
    if (exit == 78) {
      return State.MISCONFIGURED;
    }
    if (job.text("state").equals("spawn scheduled")) {
      return State.RESTART_PENDING;
    }
    return exit != 0 || signalled ? State.FAILED : State.STOPPED;
  }

  /** launchd cannot tell 78 from other failures. Hermes wraps its command to turn 78 into 0. */
  private static RestartPolicy policy(KeyValueLines job) {
    String keepAlive = job.text("KeepAlive");
    boolean always = keepAlive.contains("<true/>") && !keepAlive.contains("<dict>");
    boolean onFailure = always || keepAlive.contains("<key>SuccessfulExit</key><false/>");
    boolean wrapped = job.text("ProgramArguments").contains("stderr_timestamp");
    return new RestartPolicy(
        onFailure,
        onFailure,
        always || (onFailure && !wrapped),
        Duration.ofSeconds(job.number("ThrottleInterval").orElse(DEFAULT_THROTTLE_SECONDS)),
        Optional.empty(),
        Optional.empty(),
        onFailure || job.text("RunAtLoad").equals("true"),
        false,
        List.of());
  }
}
