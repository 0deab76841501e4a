package wakeline.connection;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import wakeline.chat.ChatService;
import wakeline.gateway.Gateway;
import wakeline.gateway.GatewayServices;
import wakeline.gateway.HealthSources;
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
import wakeline.health.restart.TimeLimit;
import wakeline.loop.Loop;
import wakeline.store.StoreResult;

/** Keeps one connection's gateway running, with the Restart button, the guard and the check-up. */
public final class RestartServices {
  private final Loop loop;
  private final GatewayServices services;
  private final HealthSources sources;
  private final HealthMonitor health;
  private final Optional<ChatService> chats;
  private final GuardTarget target;
  private final ManualRestart restart;
  private final InAppGuard guard;
  private boolean blocked;

  RestartServices(
      CoreServices core,
      Gateway gateway,
      GatewayServices services,
      HealthSources sources,
      HealthMonitor health,
      Optional<ChatService> chats) {
    this.services = services;
    this.sources = sources;
    this.health = health;
    this.chats = chats;
    loop = core.loop();
    var targets = new GuardTargetFactory(core.folders());
    target = targets.create(gateway, services, sources.gateway());
    restart =
        new ManualRestart(
            loop,
            core.background(),
            sources.gateway(),
            target.restarter(),
            () -> chats.stream().anyMatch(it -> !it.turns().get().isEmpty()));
    guard =
        new InAppGuard(
            loop,
            new Guard(
                loop,
                core.background(),
                target,
                targets.folder(gateway.saved()),
                () -> restart.state().get().phase() == Phase.WAITING,
                this::onAuditEntry),
            new GuardPreferencesTable(core.database(), gateway.saved().id()));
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

  /** Checks how the gateway is supervised, which blocks on the gateway's machine. */
  public List<CheckUpItem> checkUp() {
    return TimeLimit.callOrElse(
        this::runCheckUp,
        reason ->
            List.of(
                new CheckUpItem(
                    "The check-up did not finish", CheckUpItem.Grade.UNKNOWN, reason, "")));
  }

  private List<CheckUpItem> runCheckUp() {
    HealthReport report = sources.gateway().check();
    SupervisorSupport support = services.supervisorSupport();
    var items =
        new ArrayList<>(CheckUp.of(target.restarter().supervision(), report.process(), support));
    items.add(
        sources
            .cron()
            .map(cron -> selfMonitoringJobs(cron, report, support))
            .orElseGet(() -> SelfMonitoringJobs.plugin("health-watchdog", support)));
    return List.copyOf(items);
  }

  private static CheckUpItem selfMonitoringJobs(
      CronChecker cron, HealthReport report, SupervisorSupport support) {
    CronReport jobs = cron.check(report.serverTime());
    return jobs.error().isEmpty()
        ? SelfMonitoringJobs.among(jobs.jobs().stream().map(JobReport::job).toList(), support)
        : SelfMonitoringJobs.unknown("The scheduled jobs cannot be read. " + jobs.error());
  }

  /** A guard that is on but cannot check raises an alarm, because its page may not be open. */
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
              loop.wall()));
    }
  }

  private void onAuditEntry(AuditEntry entry) {
    // The health report must not stay green while the guard reports a failure.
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
              result -> {
                if (result instanceof StoreResult.Failed(String reason)) {
                  raise(entry, entry.text() + " The chat was not told: " + reason);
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
