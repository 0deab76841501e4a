package wakeline.connection;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.ChatService;
import wakeline.chat.port.ChatListener;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.chat.sqlite.SqliteChatStore;
import wakeline.gateway.Gateway;
import wakeline.gateway.GatewayLink;
import wakeline.gateway.HealthSources;
import wakeline.gateway.LinkedServices;
import wakeline.gateway.SavedConnection;
import wakeline.health.HealthMonitor;
import wakeline.health.SqliteHealthStore;
import wakeline.health.cron.CronChecker;
import wakeline.health.cron.SqliteJobNoteStore;
import wakeline.health.log.LogFollower;
import wakeline.health.progress.SqliteProgressLimitStore;
import wakeline.health.progress.TurnMonitor;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.LinkEvent;
import wakeline.link.LinkStatus;
import wakeline.link.ProbeTrigger;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.net.GatewayAddress;
import wakeline.watchdog.SettingsEditor;
import wakeline.watchdog.pending.PendingRestartTracker;
import wakeline.watchdog.pending.SettingsDraftStore;

/** One open gateway with its link, chats, health and settings. */
public final class Connection implements AutoCloseable {
  private final CoreServices core;
  private final Gateway gateway;
  private final JsonRpcGatewayClient link;
  private final Published<LinkStatus> status;
  private final Published<String> fallbackNotice;
  private final Optional<ChatService> chats;
  private final HealthSources sources;
  private final HealthMonitor health;
  private final LogFollower logs;
  private final WatchdogServices watchdog;
  private final Optional<TurnMonitor> turnWatch;
  private final RestartServices supervision;
  private final List<Cancellable> machineWatches = new ArrayList<>();
  private volatile boolean closed;

  /** Assembles a connection that is in the database. Nothing is dialled until it is started. */
  public Connection(CoreServices core, Gateway gateway, ChatListener listener) {
    this.core = core;
    this.gateway = gateway;
    Loop loop = core.loop();
    String id = saved().id();
    link = gateway.newLink(loop);
    status = new StallAwareStatus(link.status(), core.stallDetector().stalled());
    LinkedServices linked =
        gateway.services(new GatewayLink(link, this::isUp, loop, core.background()));
    fallbackNotice = linked.chatNotice();
    chats = linked.chat().map(remote -> new ChatService(loop, remote, chatStore(), listener));

    sources = linked.services().health(new SqliteJobNoteStore(core.database(), id));
    var history = new SqliteHealthStore(core.database(), id);
    health = new HealthMonitor(loop, core.background(), sources.combined(), status, history);
    logs = new LogFollower(loop, core.background(), sources.logs().get());
    watchdog = WatchdogServices.of(core.database(), id, linked, sources.gateway(), health);
    turnWatch = chats.map(this::watchTurns);
    supervision = new RestartServices(core, gateway, linked.services(), sources, health, chats);
    watchMachine();
  }

  /** Loads the chats, runs the callback on the loop, and dials. */
  public void start(Runnable onLoaded) {
    Runnable dial =
        () -> {
          if (!closed) {
            onLoaded.run();
            link.start();
            // A command needs no health history, and must not restart gateways for the window.
            if (core.processKind() == ProcessKind.WINDOW) {
              health.start();
              supervision.guard().start();
            }
          }
        };
    chats.ifPresentOrElse(it -> it.start(dial), () -> core.loop().execute(dial));
  }

  public SavedConnection saved() {
    return gateway.saved();
  }

  public Published<LinkStatus> status() {
    return status;
  }

  /** Says why chats go through another server than the gateway's own, and is otherwise empty. */
  public Published<String> fallbackNotice() {
    return fallbackNotice;
  }

  public Published<List<LinkEvent>> timeline() {
    return link.timeline();
  }

  /** Returns the chats. The caller must know that the product has chat. */
  public ChatService chats() {
    return chats.orElseThrow();
  }

  public Optional<ChatService> chatsIfAny() {
    return chats;
  }

  public SettingsEditor watchdog() {
    return watchdog.editor();
  }

  public SettingsDraftStore watchdogDrafts() {
    return watchdog.drafts();
  }

  public PendingRestartTracker pendingRestarts() {
    return watchdog.restarts();
  }

  public HealthMonitor health() {
    return health;
  }

  public LogFollower logs() {
    return logs;
  }

  /** Returns nothing for a product without scheduled jobs. */
  public Optional<CronChecker> cron() {
    return sources.cron();
  }

  /** Returns nothing for a product without chat. */
  public Optional<TurnMonitor> turnWatch() {
    return turnWatch;
  }

  public RestartServices supervision() {
    return supervision;
  }

  /** Reports an event after which the link may have died unnoticed. */
  public void hint(ProbeTrigger trigger) {
    core.loop().execute(() -> link.trigger(trigger));
    if (trigger.kind() == ProbeTrigger.Kind.WAKE) {
      health.onWake();
    }
  }

  @Override
  public void close() {
    closed = true;
    machineWatches.forEach(Cancellable::cancel);
    supervision.close();
    health.close();
    logs.pause();
    turnWatch.ifPresent(TurnMonitor::close);
    chats.ifPresent(ChatService::flush);
    core.loop().execute(link::stop);
    gateway.close();
  }

  private boolean isUp() {
    return status.get().state() == LinkStatus.State.CONNECTED;
  }

  private SqliteChatStore chatStore() {
    return new SqliteChatStore(
        core.database(), core.loop(), saved().id(), saved().addressVersion(), core.processKind());
  }

  /** A turn that makes no progress shows in the health report and pauses new messages. */
  private TurnMonitor watchTurns(ChatService service) {
    var limits = new SqliteProgressLimitStore(core.database(), saved().id());
    var monitor = new TurnMonitor(core.loop(), service.turns(), limits);
    monitor
        .statuses()
        .subscribe(
            stuck -> {
              health.contribute("turns", stuck);
              service.pauseSending(stuck.isEmpty() ? "" : stuck.getFirst().summary());
            });
    return monitor;
  }

  /** Watches the route to each host. Every watch also reports wakes, so only the first's count. */
  private void watchMachine() {
    List<String> hosts = saved().urls().stream().map(GatewayAddress::host).distinct().toList();
    for (String host : hosts.isEmpty() ? List.of("localhost") : hosts) {
      boolean first = machineWatches.isEmpty();
      Consumer<ProbeTrigger> listener =
          trigger -> {
            if (first || trigger.kind() == ProbeTrigger.Kind.NETWORK) {
              hint(trigger);
            }
          };
      machineWatches.add(core.monitor().watch(host, listener));
    }
  }
}
