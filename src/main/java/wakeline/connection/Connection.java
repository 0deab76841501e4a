package wakeline.connection;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import wakeline.chat.ChatService;
import wakeline.chat.port.ChatFiles;
import wakeline.chat.port.ChatGateway;
import wakeline.chat.port.ChatListener;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.chat.sqlite.SqliteChatStore;
import wakeline.download.DownloadService;
import wakeline.download.FileCache;
import wakeline.download.FileSource;
import wakeline.gateway.Endpoint;
import wakeline.gateway.Gateway;
import wakeline.gateway.GatewayLink;
import wakeline.gateway.HealthSources;
import wakeline.gateway.LinkedServices;
import wakeline.gateway.SavedConnection;
import wakeline.health.Alarm;
import wakeline.health.HealthMonitor;
import wakeline.health.HealthStore;
import wakeline.health.SqliteHealthStore;
import wakeline.health.cron.CronChecker;
import wakeline.health.cron.CronReport;
import wakeline.health.cron.SqliteJobNoteStore;
import wakeline.health.log.LogFollower;
import wakeline.health.progress.SqliteProgressLimitStore;
import wakeline.health.progress.TurnMonitor;
import wakeline.inbox.Inbox;
import wakeline.inbox.ScriptItems;
import wakeline.inbox.SqliteInboxStore;
import wakeline.job.JobService;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.LinkEvent;
import wakeline.link.LinkStatus;
import wakeline.link.ProbeTrigger;
import wakeline.loop.Cancellable;
import wakeline.loop.Durations;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.net.GatewayAddress;
import wakeline.store.StoreResult;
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
  private final Optional<DownloadService> downloads;
  private final HealthSources sources;
  private final HealthMonitor health;
  private final LogFollower logs;
  private final WatchdogServices watchdog;
  private final Optional<TurnMonitor> turnWatch;
  private final RestartServices supervision;
  private final HealthStore healthStore;
  private final Inbox inbox;
  private final Optional<JobService> jobs;
  private final Optional<ScriptItems> scriptItems;
  private final List<Cancellable> machineWatches = new ArrayList<>();
  private volatile boolean closed;
  private volatile boolean paused;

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
    downloads = linked.services().files().map(this::downloadsFrom);
    ChatFiles files = downloads.<ChatFiles>map(DownloadedChatFiles::new).orElse(ChatFiles.NONE);
    chats =
        linked.chat().map(remote -> new ChatService(loop, remote, chatStore(), listener, files));
    if (isInWindow()) {
      linked.chat().ifPresent(ChatGateway::announceMedia);
    }

    sources = linked.services().health(new SqliteJobNoteStore(core.database(), id));
    healthStore = new SqliteHealthStore(core.database(), id);
    health = new HealthMonitor(loop, core.background(), sources.combined(), status, healthStore);
    logs = new LogFollower(loop, core.background(), sources.logs().get());
    watchdog = WatchdogServices.of(core.database(), id, linked, sources.gateway(), health);
    turnWatch = chats.map(this::watchTurns);
    supervision = new RestartServices(core, gateway, linked.services(), sources, health, chats);
    var inboxStore = new SqliteInboxStore(core.database(), id);
    inbox = new Inbox(loop, isInWindow() ? inboxStore : inboxStore.readOnly());
    jobs = linked.services().jobs().map(it -> new JobService(it, loop::wall, this::onJobsChanged));
    scriptItems = jobs.map(it -> new ScriptItems(inbox, loop, it::latestScriptResult));
  }

  /** Loads the chats, runs the callback on the loop, and dials. */
  public void start(Runnable onLoaded) {
    if (isInWindow()) {
      chats.filter(_ -> isOnThisComputer()).ifPresent(this::attachAfterLaunch);
      startWatching(onLoaded);
    } else {
      dial(onLoaded);
    }
  }

  /**
   * Starts as the window does, with the inbox and all that it needs. A command saves none of that.
   */
  public void startWatching(Runnable onLoaded) {
    inbox.start(
        () -> {
          chats.ifPresent(inbox::follow);
          chats.ifPresent(ChatService::watchGateway);
          inbox.follow(health, cron().map(CronChecker::report));
          cron().ifPresent(it -> it.report().subscribe(this::onJobsRead));
          dial(onLoaded);
        });
  }

  /** Loads the chats for reading and writing offline, and leaves the gateway alone. */
  void startPaused(Runnable onLoaded) {
    paused = true;
    chats.ifPresent(it -> it.start(onLoaded));
  }

  /**
   * Hermes builds an agent when a chat is attached. On this computer, that work would compete with
   * the window's first frame for the processor.
   */
  private void attachAfterLaunch(ChatService service) {
    service.setAttachDeferred(true);
    core.afterLaunch(() -> service.setAttachDeferred(false));
  }

  private boolean isOnThisComputer() {
    return switch (saved().endpoints().getFirst()) {
      case Endpoint.ThisComputer _ -> true;
      case Endpoint.Direct(GatewayAddress address) -> address.isLoopback();
      case Endpoint.Ssh _ -> false;
    };
  }

  private void startHealthChecks() {
    if (!closed) {
      health.start();
      supervision.guard().start();
    }
  }

  private void dial(Runnable onLoaded) {
    Runnable dial =
        () -> {
          if (!closed) {
            onLoaded.run();
            watchMachine();
            link.start();
            // A command needs no health history, and must not restart gateways for the window.
            if (isInWindow()) {
              core.afterLaunch(this::startHealthChecks);
              chats.ifPresent(ChatService::adoptMessages);
            }
          }
        };
    chats.ifPresentOrElse(it -> it.start(dial), () -> core.loop().execute(dial));
  }

  public boolean isPaused() {
    return paused;
  }

  public Inbox inbox() {
    return inbox;
  }

  /** Checks the gateway's health once, and returns what is wrong. It blocks. */
  public List<Alarm> checkAlarms() {
    var stored = new CompletableFuture<StoreResult<HealthStore.Stored>>();
    healthStore.load(stored::complete);
    boolean shouldRun =
        stored.join() instanceof StoreResult.Ok(HealthStore.Stored it) && it.shouldRun();
    return HealthMonitor.alarmsIn(sources.combined().check(), shouldRun, core.loop());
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

  /** Returns nothing for a product whose chats name no files. */
  public Optional<DownloadService> downloads() {
    return downloads;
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

  /** Returns nothing for a product without scheduled jobs. */
  public Optional<JobService> jobs() {
    return jobs;
  }

  /** With the link down the jobs are read from their files, and a request could start a server. */
  private void onJobsRead(CronReport report) {
    scriptItems
        .filter(it -> !closed && isUp() && it.hasNewRuns(report))
        .ifPresent(it -> core.background().execute(() -> it.update(report)));
  }

  /** Puts the output of script jobs in the inbox, as of the last check of health. It blocks. */
  public void checkScripts() {
    cron().ifPresent(cron -> scriptItems.ifPresent(it -> it.update(cron.report().get())));
  }

  private void onJobsChanged() {
    cron().ifPresent(CronChecker::markOutdated);
    health.refresh();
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
    core.loop().execute(() -> machineWatches.forEach(Cancellable::cancel));
    inbox.close();
    supervision.close();
    health.close();
    logs.pause();
    downloads.ifPresent(it -> it.setSocket(0));
    turnWatch.ifPresent(TurnMonitor::close);
    chats.ifPresent(ChatService::flush);
    core.loop().execute(link::stop);
    gateway.close();
  }

  private boolean isInWindow() {
    return core.processKind() == ProcessKind.WINDOW;
  }

  private boolean isUp() {
    return status.get().state() == LinkStatus.State.CONNECTED;
  }

  private DownloadService downloadsFrom(FileSource source) {
    var service =
        new DownloadService(
            core.loop(),
            core.background(),
            source,
            new FileCache(core.folders().files(), saved().id()),
            () -> chats().isSending());
    link.status()
        .subscribe(
            now ->
                service.setSocket(
                    now.state() == LinkStatus.State.CONNECTED ? now.generation() : 0));
    return service;
  }

  private SqliteChatStore chatStore() {
    return new SqliteChatStore(
        core.database(), core.loop(), saved().id(), saved().addressVersion(), core.processKind());
  }

  /**
   * A turn that makes no progress shows in the health report and pauses its chat's new messages.
   */
  private TurnMonitor watchTurns(ChatService service) {
    var limits = new SqliteProgressLimitStore(core.database(), saved().id());
    var monitor = new TurnMonitor(core.loop(), service.turns(), limits);
    monitor.statuses().subscribe(stuck -> health.contribute("turns", stuck));
    monitor
        .stalledChatIds()
        .subscribe(
            ids ->
                service.pauseSending(
                    ids,
                    "Its turn has made no progress for over "
                        + Durations.format(monitor.limits().get().holdAfter())
                        + "."));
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
