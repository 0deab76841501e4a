package wakeline.connection;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import wakeline.chat.ChatService;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.connection.endpoint.ConnectionEndpoints;
import wakeline.connection.saved.SavedConnection;
import wakeline.desktop.AppFolders;
import wakeline.health.Alarm;
import wakeline.health.Component;
import wakeline.health.HealthLevel;
import wakeline.health.HealthMonitor;
import wakeline.health.HealthReport;
import wakeline.health.checkup.CheckUp;
import wakeline.health.checkup.CheckUpItem;
import wakeline.health.checkup.SelfMonitoringJobs;
import wakeline.health.checkup.SupervisorSupport;
import wakeline.health.cron.CronChecker;
import wakeline.health.cron.CronReport;
import wakeline.health.cron.JobReport;
import wakeline.health.guard.AuditEntry;
import wakeline.health.guard.Guard;
import wakeline.health.guard.GuardPreferencesTable;
import wakeline.health.guard.GuardStatus;
import wakeline.health.guard.GuardTarget;
import wakeline.health.guard.InAppGuard;
import wakeline.health.restart.ManualRestart;
import wakeline.health.restart.RestartState.Phase;
import wakeline.health.restart.TimedTask;
import wakeline.hermes.home.HermesService;
import wakeline.hermes.home.ServingGateway;
import wakeline.hermes.home.ServingHome;
import wakeline.host.GatewayHome;
import wakeline.store.StoreResult;

/** What keeps one connection's gateway running: Restart, the guard and the check-up. */
public final class SupervisionServices {
  private final CoreServices core;
  private final ConnectionEndpoints endpoints;
  private final HealthSources sources;
  private final HealthMonitor health;
  private final Optional<ChatService> chats;
  private final GuardTarget ward;
  private final ManualRestart restart;
  private final InAppGuard guard;
  private boolean blocked;

  SupervisionServices(
      CoreServices core,
      AppFolders folders,
      ConnectionEndpoints endpoints,
      HealthServices monitoring,
      Optional<ChatService> chats) {
    this.core = core;
    this.endpoints = endpoints;
    sources = monitoring.sources();
    health = monitoring.health();
    this.chats = chats;
    var targets = new GuardTargetFactory(folders);
    ward = targets.of(endpoints, sources.gateway(), endpoints::rest);
    restart =
        new ManualRestart(
            core.loop(),
            core.background(),
            sources.gateway(),
            ward.restarter(),
            () -> chats.stream().anyMatch(it -> !it.turns().get().isEmpty()));
    guard =
        new InAppGuard(
            core.loop(),
            new Guard(
                core.loop(),
                core.background(),
                ward,
                targets.folder(endpoints.saved()),
                () -> restart.state().get().phase() == Phase.WAITING,
                this::onAuditEntry),
            new GuardPreferencesTable(core.database(), endpoints.saved().id()));
    restart
        .state()
        .subscribe(
            now -> {
              health.markRestarting(now.phase() == Phase.WAITING);
              if (now.phase() == Phase.DONE || now.phase() == Phase.FAILED) {
                health.refresh();
              }
            });
    guard.status().subscribe(this::onGuardStatus);
  }

  /** A command that only chats must not restart gateways on the window's behalf. */
  void start() {
    if (core.processKind() == ProcessKind.WINDOW) {
      guard.start();
    }
  }

  void close() {
    restart.close();
    guard.close();
  }

  public ManualRestart restart() {
    return restart;
  }

  public InAppGuard guard() {
    return guard;
  }

  /** Asks the gateway's machine, which blocks. */
  public List<CheckUpItem> checkUp() {
    return TimedTask.run(
        this::examine,
        why ->
            List.of(
                new CheckUpItem(
                    "The check-up did not finish", CheckUpItem.Grade.UNKNOWN, why, "")));
  }

  private List<CheckUpItem> examine() {
    HealthReport report = sources.gateway().check();
    SupervisorSupport habits = habits();
    var items =
        new ArrayList<>(CheckUp.of(ward.restarter().supervision(), report.process(), habits));
    items.add(
        sources
            .cron()
            .map(cron -> insideWatchers(cron, report, habits))
            .orElseGet(() -> SelfMonitoringJobs.plugin("health-watchdog", habits)));
    return List.copyOf(items);
  }

  private static CheckUpItem insideWatchers(
      CronChecker cron, HealthReport report, SupervisorSupport habits) {
    CronReport jobs = cron.check(report.serverTime());
    return jobs.error().isEmpty()
        ? SelfMonitoringJobs.among(jobs.jobs().stream().map(JobReport::job).toList(), habits)
        : SelfMonitoringJobs.unknown("The scheduled jobs cannot be read. " + jobs.error());
  }

  private SupervisorSupport habits() {
    SavedConnection saved = endpoints.saved();
    return switch (saved.product()) {
      case HERMES -> hermesHabits(saved);
      case KURAHI -> SupervisorSupport.plain("kurahi service install", saved.name());
    };
  }

  /** The gateway is mended in the home that it was started from, and a job in its own profile. */
  private SupervisorSupport hermesHabits(SavedConnection saved) {
    try {
      if (endpoints.homeFinder().isPresent()) {
        GatewayHome selected = endpoints.homeFinder().get().find();
        ServingGateway gateway = ServingHome.find(selected).gateway();
        return HermesService.supervisorSupport(gateway.folder(), gateway.commandProfile())
            .withJobsOf(HermesService.supervisorSupport(selected.directory(), saved.profile()));
      }
    } catch (IOException unreachable) {
      // The check-up's first item says so.
    }
    return HermesService.supervisorSupport("", saved.profile());
  }

  /** A guard that is on and checks nothing must say so beyond its own page. */
  private void onGuardStatus(GuardStatus status) {
    boolean before = blocked;
    blocked = status.phase() == GuardStatus.Phase.BLOCKED;
    if (blocked && !before) {
      health.raise(
          new Alarm(
              Component.GATEWAY_LOOP,
              HealthLevel.UNKNOWN,
              "The guard in this window is not checking",
              status.error(),
              "See Guard, under Health.",
              core.loop().wall()));
    }
  }

  private void onAuditEntry(AuditEntry entry) {
    // Health must not stay green beside news from the guard.
    if (entry.action() != AuditEntry.Action.CHECK_FAILED || entry.failures() == 1) {
      health.refresh();
    }
    if (!entry.isAlarm()) {
      return;
    }
    raise(entry, entry.text());
    String chatId = guard.preferences().get().chatId();
    if (!chatId.isEmpty() && chats.isPresent()) {
      chats
          .get()
          .send(
              chatId,
              entry.asMessage(),
              commit -> {
                if (commit instanceof StoreResult.Failed(String why)) {
                  raise(entry, entry.text() + " The chat was not told: " + why);
                }
              });
    }
  }

  private void raise(AuditEntry entry, String text) {
    health.raise(
        new Alarm(
            Component.GATEWAY_LOOP,
            HealthLevel.WEDGED,
            entry.title(),
            text,
            "See the guard's audit log, under Health.",
            entry.at()));
  }
}
