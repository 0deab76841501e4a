package wakeline.inbox;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import wakeline.chat.ChatService;
import wakeline.chat.port.ChatStore;
import wakeline.chat.view.PendingDecisions;
import wakeline.health.Alarm;
import wakeline.health.HealthMonitor;
import wakeline.health.cron.CronReport;
import wakeline.inbox.InboxStore.Stored;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.store.StoreResult;

/** One gateway's inbox. Any thread may call its public methods. */
public final class Inbox {
  /**
   * What needs the user comes first, from the oldest. What has happened follows, from the latest.
   */
  public static final Comparator<InboxItem> ORDER =
      Comparator.comparing((InboxItem it) -> !it.kind().needsUser())
          .thenComparingLong(
              it -> it.kind().needsUser() ? it.at().toEpochMilli() : -it.at().toEpochMilli())
          .thenComparing(InboxItem::key);

  /** Beyond this many, the oldest items that need no decision are dropped. */
  private static final int MAX_EVENTS = 200;

  private final Loop loop;
  private final InboxStore store;
  private final Map<String, Stored> items = new HashMap<>();
  private final Publisher<List<InboxItem>> published = new Publisher<>(List.of());
  private final List<Consumer<InboxItem>> listeners = new ArrayList<>();
  private final List<InboxItem> unheard = new ArrayList<>();
  private final List<Cancellable> sources = new ArrayList<>();

  public Inbox(Loop loop, InboxStore store) {
    this.loop = loop;
    this.store = store;
  }

  /** Loads the saved items, and reports on the loop. The sources must be followed only then. */
  public void start(Runnable loaded) {
    store.load(
        result ->
            loop.execute(
                () -> {
                  if (result instanceof StoreResult.Ok(List<Stored> saved)) {
                    saved.forEach(it -> items.put(it.item().key(), it));
                    publish();
                  } else if (result instanceof StoreResult.Failed(String reason)) {
                    var summary =
                        new InboxItem.Summary(
                            InboxItem.Level.BAD,
                            "Earlier items are missing from the inbox",
                            reason);
                    put(
                        new InboxItem(
                            "unreadable",
                            InboxItem.Kind.ALARM,
                            loop.wall(),
                            summary,
                            Optional.empty()));
                  }
                  loaded.run();
                }));
  }

  /** Must be called on the loop, before the chats are started. */
  public void follow(ChatService chats) {
    var requests = new RequestItems(this, chats, loop);
    sources.add(chats.decisions().subscribe(requests::update));
    sources.add(chats.decisions().subscribe(new MessageItems(this)::update));
    sources.add(chats.addNotificationListener(new ReplyItems(this, loop)::update));
  }

  /** Must be called on the loop. */
  public void follow(HealthMonitor health, Optional<Published<CronReport>> jobs) {
    var alarms = new HealthItems(this);
    sources.add(health.onAnnouncement(alarm -> alarms.announce(alarm, health.alarms().get())));
    // The alarms are published after the report that they come from.
    sources.add(
        health
            .report()
            .subscribe(
                report ->
                    report.ifPresent(
                        _ -> loop.execute(() -> alarms.keepOnly(health.alarms().get())))));
    jobs.ifPresent(
        it -> sources.add(it.subscribe(report -> loop.execute(() -> alarms.updateJobs(report)))));
  }

  /** Adds a single check of the gateway's health, for a command. It must be called on the loop. */
  public void addHealth(List<Alarm> alarms, Optional<CronReport> jobs) {

    var health = new HealthItems(this);
    health.keepOnly(alarms);
    alarms.forEach(alarm -> health.announce(alarm, alarms));
    jobs.ifPresent(health::updateJobs);
  }

  /** Adds messages that other processes own, for a command. It must be called on the loop. */
  public void addMessages(List<ChatStore.SavedChat> undecided) {
    new MessageItems(this)
        .show(
            undecided.stream()
                .flatMap(
                    saved ->
                        saved.outbox().stream()
                            .map(
                                it ->
                                    new PendingDecisions.UndecidedMessage(
                                        saved.chat().id(), saved.chat().titleOr(it.text()), it)))
                .toList());
  }

  /** The items are in {@link #ORDER}. */
  public Published<List<InboxItem>> items() {
    return published;
  }

  /**
   * Reports, on the loop, each item that is worth a notification. The first listener also hears of
   * those that came before it.
   */
  public Cancellable onAnnouncement(Consumer<InboxItem> listener) {
    loop.execute(
        () -> {
          listeners.add(listener);
          unheard.forEach(listener);
          unheard.clear();
        });
    return () -> loop.execute(() -> listeners.remove(listener));
  }

  /** Removes the items, unless they need a decision or have been replaced since they were shown. */
  public void dismiss(List<InboxItem> shown) {
    loop.execute(
        () -> {
          for (InboxItem item : shown) {
            if (!item.kind().needsUser() && find(item.key()).equals(Optional.of(item))) {
              if (isReportedAgain(item)) {
                save(new Stored(item, true));
              } else {
                remove(item.key());
              }
            }
          }
          publish();
        });
  }

  /** Such an item is kept when it is dismissed, so that the same run does not bring it back. */
  private static boolean isReportedAgain(InboxItem item) {
    return item.key().startsWith(HealthItems.JOB_FAILURE) || item.key().startsWith(ScriptItems.KEY);
  }

  public void close() {
    loop.execute(() -> sources.forEach(Cancellable::cancel));
  }

  // What the sources use, on the loop.

  /** Finds a dismissed item too. */
  Optional<InboxItem> find(String key) {
    return Optional.ofNullable(items.get(key)).map(Stored::item);
  }

  List<InboxItem> all(Predicate<InboxItem> which) {
    return items.values().stream().map(Stored::item).filter(which).toList();
  }

  void put(InboxItem item) {
    if (!find(item.key()).equals(Optional.of(item))) {
      save(new Stored(item, false));
      all(it -> !it.kind().needsUser()).stream()
          .sorted(ORDER)
          .skip(MAX_EVENTS)
          .forEach(it -> remove(it.key()));
      publish();
    }
  }

  void announce(InboxItem item) {
    put(item);
    if (listeners.isEmpty()) {
      unheard.add(item);
    }
    listeners.forEach(listener -> listener.accept(item));
  }

  void removeIf(Predicate<InboxItem> which) {
    all(which).forEach(it -> remove(it.key()));
    publish();
  }

  private void save(Stored stored) {
    items.put(stored.item().key(), stored);
    // The outbox holds a message, and the inbox only shows it.
    if (stored.item().kind() != InboxItem.Kind.MESSAGE) {
      store.save(stored);
    }
  }

  private void remove(String key) {
    items.remove(key);
    store.remove(key);
  }

  private void publish() {
    published.set(
        items.values().stream()
            .filter(it -> !it.dismissed())
            .map(Stored::item)
            .sorted(ORDER)
            .toList());
  }
}
