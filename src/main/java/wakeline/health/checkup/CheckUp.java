package wakeline.health.checkup;

import static wakeline.health.checkup.CheckUpItem.bad;
import static wakeline.health.checkup.CheckUpItem.good;
import static wakeline.health.checkup.CheckUpItem.weak;
import static wakeline.loop.Durations.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import wakeline.health.ProcessInfo;
import wakeline.health.supervisor.RestartPolicy;
import wakeline.health.supervisor.Service;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Supervision.SystemService;

/** Works out what a supervisor would do about each kind of failure. */
public final class CheckUp {
  private static final String HAS_SUPERVISOR =
      "Does the gateway service come back after a crash or a reboot?";
  private static final String ON_75 = "Is it started again when it asks to be (exit code 75)?";
  private static final String ON_78 =
      "Is it left stopped when its settings are invalid (exit code 78)?";
  private static final String DETECTS_FREEZE = "Would a frozen gateway service be noticed?";
  private static final String GIVES_UP = "When do automatic restarts give up?";
  private static final String UNDOES_STOP = "Is it started again after an accidental stop?";

  private final SystemService service;
  private final RestartPolicy policy;
  private final String name;
  private final FixCommands fixes;
  private final SupervisorSupport support;

  private CheckUp(SystemService service, SupervisorSupport support) {
    this.service = service;
    this.support = support;
    policy = service.policy();
    name = service.service().kind().managerName();
    fixes = new FixCommands(service.service());
  }

  /** Returns only the first item if there is no supervisor. */
  public static List<CheckUpItem> of(
      Supervision supervision, ProcessInfo process, SupervisorSupport support) {
    return switch (supervision) {
      case SystemService service -> new CheckUp(service, support).items(process);
      case Supervision.None(String message, boolean installable) -> {
        String answer =
            message
                + " Unless something else runs it, it stays down after a crash, a watchdog's kill or a reboot.";
        yield List.of(
            installable
                ? bad(HAS_SUPERVISOR, answer, support.install())
                : bad(
                    HAS_SUPERVISOR,
                    answer + " The guard can restart it while it is on.",
                    support.guard()));
      }
      case Supervision.External other -> {
        String caveat = " Wakeline cannot read whether it is started again after a crash.";
        yield List.of(CheckUpItem.unknown(HAS_SUPERVISOR, other.message() + caveat));
      }
      case Supervision.Unknown(String cause) -> List.of(CheckUpItem.unknown(HAS_SUPERVISOR, cause));
    };
  }

  private List<CheckUpItem> items(ProcessInfo process) {
    var items = new ArrayList<>(List.of(hasSupervisor(process)));
    if (support.exitCodes()) {
      items.addAll(List.of(on75(), on78()));
    }
    items.addAll(List.of(detectsFreeze(), givesUp(), undoesStop()));
    return List.copyOf(items);
  }

  private CheckUpItem hasSupervisor(ProcessInfo process) {
    String has = "%s has %s".formatted(name, service.service().name());
    if (process.runsBeside(service)) {
      return bad(
          HAS_SUPERVISOR,
          has
              + ", but the gateway service that is running was started by hand. End that one first.",
          fixes.start());
    }
    if (!policy.afterCrash()) {
      return bad(
          HAS_SUPERVISOR, has + ", but leaves it down after a crash.", fixes.relaunchAlways());
    }
    if (!policy.atBoot()) {
      return weak(HAS_SUPERVISOR, has + ", but does not start it at boot.", fixes.enable());
    }
    if (policy.endsAtLogout()) {
      return weak(
          HAS_SUPERVISOR,
          has + ", but runs it only while its user is logged in.",
          "sudo loginctl enable-linger \"$USER\"");
    }
    return good(
        HAS_SUPERVISOR,
        has + ", and starts it again " + format(policy.delay()) + " after a crash.");
  }

  private CheckUpItem on75() {
    return policy.after75()
        ? good(ON_75, "Yes. That is how the gateway service and its watchdog ask for a restart.")
        : bad(
            ON_75,
            "No. The gateway service and its watchdog ask for a restart that way, and it would stay down.",
            fixes.relaunchOn75());
  }

  private CheckUpItem on78() {
    if (!policy.after78()) {
      return good(ON_78, "Yes. A bad configuration does not turn into a loop of restarts.");
    }
    String answer = "No. With a bad configuration it would be started over and over.";
    return fixes.isSystemd()
        ? weak(ON_78, answer, fixes.stayDownOn78())
        : weak(
            ON_78,
            answer + " Only the job that a newer gateway service installs avoids that.",
            support.install() + " --force");
  }

  private CheckUpItem detectsFreeze() {
    if (policy.watchdog().isPresent()) {
      return good(
          DETECTS_FREEZE,
          "Yes. %s restarts a gateway service that has not reported for %s."
              .formatted(name, format(policy.watchdog().get())));
    }
    String answer =
        "No. A frozen gateway service still has a process, which is all that " + name + " sees.";
    // Hermes can rewrite a system unit only as root, and root may have another home.
    return service.service().kind() == Service.Kind.SYSTEMD_USER
            && !support.reportToSystemd().isEmpty()
        ? weak(
            DETECTS_FREEZE,
            answer + " Have the gateway service report to it, or run the guard.",
            support.reportToSystemd())
        : weak(
            DETECTS_FREEZE,
            answer + " Wakeline's guard would notice, so turn it on.",
            support.guard());
  }

  private CheckUpItem givesUp() {
    if (!policy.afterCrash()) {
      return bad(
          GIVES_UP,
          "Nothing restarts the gateway service, even after its first crash.",
          fixes.relaunchAlways());
    }
    Optional<RestartPolicy.StartLimit> limit =
        policy
            .startLimit()
            .filter(it -> policy.delay().multipliedBy(it.starts()).compareTo(it.interval()) < 0);
    if (limit.isEmpty()) {
      return good(GIVES_UP, "Never.");
    }
    String answer =
        "After %d starts within %s. It then stays down, even once the cause has passed."
            .formatted(limit.get().starts(), format(limit.get().interval()));
    return weak(GIVES_UP, answer, fixes.neverGiveUp());
  }

  private CheckUpItem undoesStop() {
    return policy.triggers().isEmpty()
        ? weak(
            UNDOES_STOP,
            "Not by anything that %s knows of, and the guard never undoes a stop. The commands below start it within 10 minutes of any stop, a deliberate one too."
                .formatted(name),
            fixes.startPeriodically())
        : good(UNDOES_STOP, "Yes: " + String.join(", ", policy.triggers()) + ".");
  }
}
