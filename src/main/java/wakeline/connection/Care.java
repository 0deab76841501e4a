package wakeline.connection;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import wakeline.chat.Chats;
import wakeline.chat.sqlite.FrontEnd;
import wakeline.desktop.AppFolders;
import wakeline.health.Alarm;
import wakeline.health.Health;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Verdict;
import wakeline.health.checkup.CheckUp;
import wakeline.health.checkup.Habits;
import wakeline.health.checkup.InsideWatchers;
import wakeline.health.checkup.Item;
import wakeline.health.cron.CronCheck;
import wakeline.health.cron.CronReport;
import wakeline.health.cron.JobReport;
import wakeline.health.guard.AuditEntry;
import wakeline.health.guard.ChosenGuard;
import wakeline.health.guard.Guard;
import wakeline.health.guard.GuardStatus;
import wakeline.health.guard.GuardTable;
import wakeline.health.guard.SharedRestarts;
import wakeline.health.guard.Ward;
import wakeline.health.restart.Errand;
import wakeline.health.restart.Restart;
import wakeline.health.restart.RestartState.Phase;
import wakeline.hermes.HermesService;
import wakeline.hermes.home.GatewayHome;
import wakeline.hermes.home.ServingGateway;
import wakeline.host.Site;
import wakeline.store.Commit;

/** What keeps one connection's gateway running: Restart, the guard and the check-up. */
public final class Care {
  private final Core core;
  private final Access access;
  private final HealthSources sources;
  private final Health health;
  private final Optional<Chats> chats;
  private final Ward ward;
  private final Restart restart;
  private final ChosenGuard guard;
  private boolean blocked;

  Care(Core core, AppFolders folders, Access access, Monitoring monitoring, Optional<Chats> chats) {
    this.core = core;
    this.access = access;
    sources = monitoring.sources();
    health = monitoring.health();
    this.chats = chats;
    var wards = new Wards(folders);
    ward = wards.of(access, sources.gateway(), access::rest);
    restart =
        new Restart(
            core.loop(),
            core.background(),
            sources.gateway(),
            new SharedRestarts(ward),
            () -> chats.stream().anyMatch(it -> !it.turns().get().isEmpty()));
    guard =
        new ChosenGuard(
            core.loop(),
            new Guard(
                core.loop(),
                core.background(),
                ward,
                wards.folder(access.saved()),
                () -> restart.state().get().phase() == Phase.WAITING,
                this::audited),
            new GuardTable(core.database(), access.saved().id()));
    restart
        .state()
        .subscribe(
            now -> {
              health.markRestarting(now.phase() == Phase.WAITING);
              if (now.phase() == Phase.DONE || now.phase() == Phase.FAILED) {
                health.refresh();
              }
            });
    guard.status().subscribe(this::guardChanged);
  }

  /** A command that only chats must not restart gateways on the window's behalf. */
  void start() {
    if (core.frontEnd() == FrontEnd.WINDOW) {
      guard.start();
    }
  }

  void close() {
    restart.close();
    guard.close();
  }

  public Restart restart() {
    return restart;
  }

  public ChosenGuard guard() {
    return guard;
  }

  /** Asks the gateway's machine, which blocks. */
  public List<Item> checkUp() {
    return Errand.run(
        this::examine,
        why -> List.of(new Item("The check-up did not finish", Item.Grade.UNKNOWN, why, "")));
  }

  private List<Item> examine() {
    Report report = sources.gateway().look();
    Habits habits = habits();
    var items = new ArrayList<>(CheckUp.of(ward.operator().supervision(), report.life(), habits));
    items.add(
        sources
            .cron()
            .map(cron -> insideWatchers(cron, report, habits))
            .orElseGet(() -> InsideWatchers.plugin("health-watchdog", habits)));
    return List.copyOf(items);
  }

  private static Item insideWatchers(CronCheck cron, Report report, Habits habits) {
    CronReport jobs = cron.look(report.serverTime());
    return jobs.problem().isEmpty()
        ? InsideWatchers.among(jobs.jobs().stream().map(JobReport::job).toList(), habits)
        : InsideWatchers.unknown("The scheduled jobs cannot be read. " + jobs.problem());
  }

  private Habits habits() {
    SavedConnection saved = access.saved();
    return switch (saved.product()) {
      case HERMES -> hermesHabits(saved);
      case KURAHI -> Habits.plain("kurahi service install", saved.name());
    };
  }

  /** The gateway is mended in the home that it was started from, and a job in its own profile. */
  private Habits hermesHabits(SavedConnection saved) {
    try {
      if (access.site().isPresent()) {
        Site selected = access.site().get().find();
        ServingGateway gateway = GatewayHome.find(selected).gateway();
        return HermesService.habits(gateway.folder(), gateway.commandProfile())
            .withJobsOf(HermesService.habits(selected.home(), saved.profile()));
      }
    } catch (IOException unreachable) {
      // The check-up's first item says so.
    }
    return HermesService.habits("", saved.profile());
  }

  /** A guard that is on and checks nothing must say so beyond its own page. */
  private void guardChanged(GuardStatus status) {
    boolean before = blocked;
    blocked = status.phase() == GuardStatus.Phase.BLOCKED;
    if (blocked && !before) {
      health.raise(
          new Alarm(
              Part.GATEWAY_LOOP,
              Verdict.UNKNOWN,
              "The guard in this window is not checking",
              status.problem(),
              "See Guard, under Health.",
              core.loop().wall()));
    }
  }

  private void audited(AuditEntry entry) {
    // Health must not stay green beside news from the guard.
    if (entry.action() != AuditEntry.Action.CHECK_FAILED || entry.failures() == 1) {
      health.refresh();
    }
    if (!entry.isAlarm()) {
      return;
    }
    raise(entry, entry.text());
    String chatId = guard.choice().get().chatId();
    if (!chatId.isEmpty() && chats.isPresent()) {
      chats
          .get()
          .send(
              chatId,
              entry.asMessage(),
              commit -> {
                if (commit instanceof Commit.Failed(String why)) {
                  raise(entry, entry.text() + " The chat was not told: " + why);
                }
              });
    }
  }

  private void raise(AuditEntry entry, String text) {
    health.raise(
        new Alarm(
            Part.GATEWAY_LOOP,
            Verdict.WEDGED,
            entry.title(),
            text,
            "See the guard's audit log, under Health.",
            entry.at()));
  }
}
