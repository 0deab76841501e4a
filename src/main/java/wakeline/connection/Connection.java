package wakeline.connection;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import wakeline.chat.ChatService;
import wakeline.chat.port.ChatListener;
import wakeline.chat.sqlite.SqliteChatStore;
import wakeline.connection.endpoint.ConnectionEndpoints;
import wakeline.connection.saved.SavedConnection;
import wakeline.health.HealthMonitor;
import wakeline.health.cron.CronChecker;
import wakeline.health.log.LogFollower;
import wakeline.health.progress.TurnMonitor;
import wakeline.hermes.chat.HermesChatGateway;
import wakeline.hermes.chat.StandaloneSwitch;
import wakeline.hermes.rest.HermesRest;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.LinkEvent;
import wakeline.link.LinkStatus;
import wakeline.link.ProbeTrigger;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.monitor.MachineMonitor;
import wakeline.net.GatewayAddress;
import wakeline.watchdog.SettingsEditor;
import wakeline.watchdog.pending.PendingRestartTracker;
import wakeline.watchdog.pending.SettingsDraftStore;

/** One gateway with its link, its chats and its settings. */
public final class Connection implements AutoCloseable {
  private final ConnectionEndpoints endpoints;
  private final Loop loop;
  private final JsonRpcGatewayClient link;
  private final Published<LinkStatus> status;
  private final StandaloneSwitch standaloneSwitch;
  private final Optional<ChatService> chats;
  private final WatchdogServices watchdog;
  private final HealthServices healthServices;
  private final Optional<TurnMonitor> turnWatch;
  private final SupervisionServices supervision;
  private final List<Cancellable> watches = new ArrayList<>();
  private volatile boolean closed;

  /** Assembles a connection that is in the database. Nothing is dialled until it is started. */
  public Connection(CoreServices core, ConnectionEndpoints endpoints, ChatListener listener) {
    this.endpoints = endpoints;
    SavedConnection saved = endpoints.saved();
    loop = core.loop();
    HermesRest rest = endpoints.rest();
    link = endpoints.newLink(loop);
    status = new StallAwareStatus(link.status(), core.stallDetector().stalled());
    standaloneSwitch = new StandaloneSwitch(loop, link, core.background(), endpoints::fallback);
    chats =
        saved.product().hasChat() ? Optional.of(newChats(core, rest, listener)) : Optional.empty();
    healthServices = HealthServices.of(core, endpoints, link, status);
    watchdog = WatchdogServices.of(core, endpoints, link, healthServices);
    turnWatch = chats.map(it -> TurnWatches.start(core, saved, it, healthServices.health()));
    supervision = new SupervisionServices(core, core.folders(), endpoints, healthServices, chats);
    watch(core.monitor(), saved);
  }

  /** Loads the chats, tells so on the loop, and dials. */
  public void start(Runnable onLoaded) {
    Runnable dial =
        () -> {
          if (!closed) {
            onLoaded.run();
            link.start();
            healthServices.start();
            supervision.start();
          }
        };
    chats.ifPresentOrElse(it -> it.start(dial), () -> loop.execute(dial));
  }

  public SavedConnection saved() {
    return endpoints.saved();
  }

  public Published<LinkStatus> status() {
    return status;
  }

  /** Says why chats go through a standalone server and not the gateway, or is empty. */
  public Published<String> fallbackNotice() {
    return standaloneSwitch.notice();
  }

  public Published<List<LinkEvent>> timeline() {
    return link.timeline();
  }

  /** For a caller that knows the gateway to be a Hermes. */
  public ChatService chats() {
    return chats.orElseThrow();
  }

  /** Empty for a product without chat. */
  public Optional<ChatService> chatsIfAny() {
    return chats;
  }

  public SettingsEditor watchdog() {
    return watchdog.editor();
  }

  public SettingsDraftStore watchdogDrafts() {
    return watchdog.drafts();
  }

  /** The saved settings that wait for a restart. */
  public PendingRestartTracker pendingRestarts() {
    return watchdog.restarts();
  }

  public HealthMonitor health() {
    return healthServices.health();
  }

  public LogFollower logs() {
    return healthServices.logs();
  }

  /** Empty for a product without scheduled jobs. */
  public Optional<CronChecker> cron() {
    return healthServices.sources().cron();
  }

  /** Empty for a product without chat. */
  public Optional<TurnMonitor> turnWatch() {
    return turnWatch;
  }

  /** Restart, the guard and the supervision check-up. */
  public SupervisionServices supervision() {
    return supervision;
  }

  public void hint(ProbeTrigger trigger) {
    loop.execute(() -> link.trigger(trigger));
    if (trigger.kind() == ProbeTrigger.Kind.WAKE) {
      health().onWake();
    }
  }

  @Override
  public void close() {
    closed = true;
    watches.forEach(Cancellable::cancel);
    supervision.close();
    healthServices.close();
    turnWatch.ifPresent(TurnMonitor::close);
    chats.ifPresent(ChatService::flush);
    loop.execute(link::stop);
    endpoints.close();
  }

  private ChatService newChats(CoreServices core, HermesRest rest, ChatListener listener) {
    var gateway = new HermesChatGateway(loop, link, rest, core.background(), saved().profile());
    gateway.onRefusedCall(standaloneSwitch::refused);
    return new ChatService(
        loop,
        gateway,
        new SqliteChatStore(
            core.database(), loop, saved().id(), saved().addressVersion(), core.processKind()),
        listener);
  }

  /** Follows the route to each host. Every watch also tells of wakes, which one is enough for. */
  private void watch(MachineMonitor monitor, SavedConnection saved) {
    List<String> hosts = saved.urls().stream().map(GatewayAddress::host).distinct().toList();
    for (String host : hosts.isEmpty() ? List.of("localhost") : hosts) {
      boolean first = watches.isEmpty();
      watches.add(
          monitor.watch(
              host,
              change -> {
                if (first || change.kind() == ProbeTrigger.Kind.NETWORK) {
                  hint(change);
                }
              }));
    }
  }
}
