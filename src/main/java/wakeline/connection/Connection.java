package wakeline.connection;

import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import wakeline.chat.ChatJournal;
import wakeline.chat.Chats;
import wakeline.chat.sqlite.SqliteChatStore;
import wakeline.hermes.HermesChatGateway;
import wakeline.hermes.HermesConfig;
import wakeline.hermes.HermesEntrance;
import wakeline.hermes.HermesProtocol;
import wakeline.hermes.HermesRest;
import wakeline.hermes.OpenCalls;
import wakeline.hermes.SessionToken;
import wakeline.link.Hint;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.LinkEvent;
import wakeline.link.LinkStatus;
import wakeline.link.WebSocketDialer;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.monitor.MachineChange;
import wakeline.watchdog.WatchdogEditor;

/** One gateway with its link, its chats and its settings. */
public final class Connection implements AutoCloseable {
  private final SavedConnection saved;
  private final Loop loop;
  private final JsonRpcGatewayClient link;
  private final Published<LinkStatus> status;
  private final Chats chats;
  private final WatchdogEditor watchdog;
  private final Cancellable watching;
  private volatile boolean closed;

  /** Assembles a connection that is in the database. Nothing is dialled until it is started. */
  public Connection(Core core, SavedConnection saved, SessionToken token, ChatJournal journal) {
    this.saved = saved;
    loop = core.loop();
    var rest = new HermesRest(saved.address(), token);
    link =
        new JsonRpcGatewayClient(
            loop,
            new WebSocketDialer(new HermesEntrance(saved.address(), token)),
            new HermesProtocol(),
            saved.timing(),
            () -> ThreadLocalRandom.current().nextDouble());
    status = new WitnessedStatus(link.status(), core.stallWatch().stalled());
    chats =
        new Chats(
            loop,
            new HermesChatGateway(loop, link, OpenCalls.overRest(rest, core.background(), loop)),
            new SqliteChatStore(core.database(), loop, saved.id(), core.frontEnd()),
            journal);
    watchdog = new WatchdogEditor(new HermesConfig(rest));
    watching = core.monitor().watch(saved.address().host(), change -> hint(hintOf(change)));
  }

  /** Loads the chats, tells so on the loop, and dials. */
  public void start(Runnable loaded) {
    chats.start(
        () -> {
          if (!closed) {
            loaded.run();
            link.start();
          }
        });
  }

  public SavedConnection saved() {
    return saved;
  }

  public Published<LinkStatus> status() {
    return status;
  }

  public Published<List<LinkEvent>> timeline() {
    return link.timeline();
  }

  public Chats chats() {
    return chats;
  }

  public WatchdogEditor watchdog() {
    return watchdog;
  }

  public void hint(Hint hint) {
    loop.execute(() -> link.hint(hint));
  }

  @Override
  public void close() {
    closed = true;
    watching.cancel();
    chats.flush();
    loop.execute(link::stop);
  }

  private static Hint hintOf(MachineChange change) {
    Hint.Kind kind =
        switch (change.kind()) {
          case WAKE -> Hint.Kind.WAKE;
          case NETWORK -> Hint.Kind.NETWORK;
          case POWER -> Hint.Kind.POWER;
        };
    return new Hint(kind, change.reason(), change.lostAddresses());
  }
}
