package wakeline.health.checkup;

import static wakeline.health.checkup.Item.Grade.BAD;
import static wakeline.health.checkup.Item.Grade.UNKNOWN;
import static wakeline.health.checkup.Item.Grade.WEAK;
import static wakeline.health.checkup.Item.good;
import static wakeline.loop.Durations.format;

import java.util.ArrayList;
import java.util.List;
import wakeline.health.Life;
import wakeline.health.restart.Operator;
import wakeline.health.supervisor.Rules;
import wakeline.health.supervisor.Service;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Supervision.Managed;

/** Asks of a supervisor what it would do about each kind of failure. */
public final class CheckUp {
  private static final String THERE = "Is there a supervisor?";
  private static final String ON_75 = "Does it restart the gateway on exit 75?";
  private static final String ON_78 = "Does it leave the gateway down on exit 78?";
  private static final String WORKING = "Can it tell alive from working?";
  private static final String GIVES_UP = "When does it give up?";
  private static final String REVIVED = "Does anything undo an accidental stop?";

  private final Managed service;
  private final Rules rules;
  private final String name;
  private final Fixes fixes;
  private final Habits habits;

  private CheckUp(Managed service, Habits habits) {
    this.service = service;
    this.habits = habits;
    rules = service.rules();
    name = service.service().kind().product();
    fixes = new Fixes(service.service());
  }

  /** Without a supervisor to ask about, the first question is the only one. */
  public static List<Item> of(Supervision supervision, Life life, Habits habits) {
    return switch (supervision) {
      case Supervision.None(String sentence, boolean installable) ->
          List.of(
              new Item(
                  THERE,
                  BAD,
                  sentence
                      + " Unless something else runs it, it stays down after a crash, a watchdog's"
                      + " kill or a reboot."
                      + (installable ? "" : " The guard can restart it while it is on."),
                  installable ? habits.install() : habits.guard()));
      case Supervision.Other other ->
          List.of(
              new Item(
                  THERE,
                  UNKNOWN,
                  other.sentence()
                      + " Wakeline cannot read whether it is started again after a crash.",
                  ""));
      case Supervision.CannotTell(String cause) -> List.of(new Item(THERE, UNKNOWN, cause, ""));
      case Managed service -> new CheckUp(service, habits).items(life);
    };
  }

  private List<Item> items(Life life) {
    var items = new ArrayList<>(List.of(there(life)));
    if (habits.exitCodes()) {
      items.addAll(List.of(on75(), on78()));
    }
    items.addAll(List.of(working(), givesUp(), revived()));
    return List.copyOf(items);
  }

  private Item there(Life life) {
    String has = "%s has %s".formatted(name, service.service().name());
    if (Operator.runsBeside(service, life)) {
      return new Item(
          THERE,
          BAD,
          has + ", but the gateway that is running was started by hand. End that one first.",
          fixes.start());
    }
    if (!rules.afterCrash()) {
      return new Item(
          THERE, BAD, has + ", but leaves it down after a crash.", fixes.relaunchAlways());
    }
    if (!rules.atBoot()) {
      return new Item(THERE, WEAK, has + ", but does not start it at boot.", fixes.enable());
    }
    if (rules.endsAtLogout()) {
      return new Item(
          THERE,
          WEAK,
          has + ", but runs it only while its user is logged in.",
          "sudo loginctl enable-linger \"$USER\"");
    }
    return good(THERE, has + ", and starts it again " + format(rules.delay()) + " after a crash.");
  }

  private Item on75() {
    return rules.after75()
        ? good(ON_75, "Yes. That is how the gateway and its watchdog ask for a restart.")
        : new Item(
            ON_75,
            BAD,
            "No. The gateway and its watchdog ask for a restart that way, and it would stay down.",
            fixes.relaunchOn75());
  }

  private Item on78() {
    if (!rules.after78()) {
      return good(ON_78, "Yes. A bad configuration does not turn into a loop of restarts.");
    }
    String answer = "No. With a bad configuration it would be started over and over.";
    return fixes.isSystemd()
        ? new Item(ON_78, WEAK, answer, fixes.stayDownOn78())
        : new Item(
            ON_78,
            WEAK,
            answer + " Only the job that a newer gateway installs avoids that.",
            habits.install() + " --force");
  }

  private Item working() {
    if (rules.watchdog().isPresent()) {
      return good(
          WORKING,
          "Yes. %s restarts a gateway that has not reported for %s."
              .formatted(name, format(rules.watchdog().get())));
    }
    String answer =
        "No. A frozen gateway still has a process, which is all that " + name + " sees.";
    // Hermes can rewrite a system unit only as root, and root may have another home.
    return service.service().kind() == Service.Kind.SYSTEMD_USER
            && !habits.reportToSystemd().isEmpty()
        ? new Item(
            WORKING,
            WEAK,
            answer + " Have the gateway report to it, or run the guard.",
            habits.reportToSystemd())
        : new Item(WORKING, WEAK, answer + " The guard can tell.", habits.guard());
  }

  private Item givesUp() {
    if (!rules.afterCrash()) {
      return new Item(GIVES_UP, BAD, "At the first crash.", fixes.relaunchAlways());
    }
    return rules
        .startLimit()
        .filter(it -> rules.delay().multipliedBy(it.starts()).compareTo(it.interval()) < 0)
        .map(
            it ->
                new Item(
                    GIVES_UP,
                    WEAK,
                    "After %d starts within %s. It then stays down, even once the cause has passed."
                        .formatted(it.starts(), format(it.interval())),
                    fixes.neverGiveUp()))
        .orElseGet(() -> good(GIVES_UP, "Never."));
  }

  private Item revived() {
    return rules.revivers().isEmpty()
        ? new Item(
            REVIVED,
            WEAK,
            "Nothing that %s knows of, and the guard never undoes a stop. This starts it within 10 minutes of any stop, a deliberate one too."
                .formatted(name),
            fixes.revive())
        : good(REVIVED, "Yes: " + String.join(", ", rules.revivers()) + ".");
  }
}
