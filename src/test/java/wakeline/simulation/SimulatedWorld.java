package wakeline.simulation;

import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import wakeline.chat.ChatService;
import wakeline.chat.port.ChatGateway;
import wakeline.chat.port.ChatListener;
import wakeline.chat.view.ChatView;
import wakeline.hermes.chat.HermesChatGateway;
import wakeline.hermes.chat.StandaloneSwitch;
import wakeline.hermes.discovery.StandaloneFallback;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.inbox.Inbox;
import wakeline.inbox.InboxStore;
import wakeline.inbox.MemoryInboxStore;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.LinkTiming;
import wakeline.link.ProbeTrigger;
import wakeline.loop.FakeLoop;
import wakeline.net.ws.Dialer;
import wakeline.simulation.gateway.SimulatedGateway;
import wakeline.simulation.gateway.StoredChat;

/** The app as it ships, from the link upwards, with everything around it simulated. */
public final class SimulatedWorld {
  /** Lets a test put something between the app's parts. */
  public interface Wiring {
    Wiring AS_SHIPPED = new Wiring() {};

    default Dialer dialer(Dialer real) {
      return real;
    }

    default ChatGateway gateway(ChatGateway real, ProcessLoop loop) {
      return real;
    }
  }

  private static final Duration STEP = Duration.ofMillis(100);

  public final FakeLoop time = new FakeLoop();
  public final SimulatedStore disk = new SimulatedStore();
  public final SimulatedGateway gateway;
  public final SimulatedNetwork network;
  private final InboxStore inboxStore = new MemoryInboxStore();
  private final RandomGenerator random;
  private final Wiring wiring;

  /** The app's present life. */
  public ProcessLoop app;

  public JsonRpcGatewayClient link;
  public ChatService chats;
  public Inbox inbox;

  /** For the canonical dialect alone: the others need REST for it, which is not simulated. */
  public String profile = "";

  /** The way to a standalone server beside the canonical listener, if the route has one. */
  public StandaloneFallback fallback;

  public StandaloneSwitch standaloneSwitch;

  private boolean loaded;

  public SimulatedWorld(
      RandomGenerator random, SimulatedGateway.Dialect dialect, Duration latency, Wiring wiring) {
    this.random = random;
    this.wiring = wiring;
    gateway = new SimulatedGateway(time, random, dialect);
    network = new SimulatedNetwork(time, gateway, latency);
  }

  public void launch(ChatListener listener, Consumer<ChatView> screen) {
    app = new ProcessLoop(time);
    loaded = false;
    disk.mount(app);
    link =
        new JsonRpcGatewayClient(
            app,
            wiring.dialer(network),
            new HermesProtocol(),
            LinkTiming.DEFAULT,
            random::nextDouble);
    var hermes = new HermesChatGateway(app, link, network.rest(app), profile);
    standaloneSwitch = new StandaloneSwitch(app, link, app, () -> Optional.ofNullable(fallback));
    hermes.onRefusedCall(standaloneSwitch::refused);
    chats = new ChatService(app, wiring.gateway(hermes, app), disk, listener);
    chats.view().subscribe(screen);
    inbox = new Inbox(app, inboxStore);
    inbox.start(
        () -> {
          inbox.follow(chats);
          chats.watchGateway();
          chats.start(
              () -> {
                loaded = true;
                link.start();
              });
        });
  }

  public boolean isUsable() {
    return loaded && app.isRunning();
  }

  public void killApp() {
    app.kill();
    network.appDied();
  }

  /** The socket of some other client, which reads nothing. */
  public SimulatedSocket anotherClient() {
    var nowhere = new Pipe(time, Duration.ZERO);
    nowhere.cut();
    return new SimulatedSocket(nowhere, nowhere, null, gateway.process(), _ -> {});
  }

  public void submitElsewhere(StoredChat chat, String text) {
    gateway.process().submitElsewhere(anotherClient(), chat, text);
  }

  /** Stores a chat, and has another client begin a turn in it. */
  public StoredChat startElsewhere(String id, String text) {
    StoredChat chat = gateway.addChat(id, "tui");
    submitElsewhere(chat, text);
    return chat;
  }

  public void hint(ProbeTrigger.Kind kind) {
    app.execute(() -> link.trigger(new ProbeTrigger(kind, kind.name())));
  }

  /** Lets time pass until the condition holds, and returns whether it did within the limit. */
  public boolean passUntil(Duration limit, BooleanSupplier condition) {
    Duration end = time.elapsed().plus(limit);
    time.settle();
    while (!condition.getAsBoolean() && time.elapsed().compareTo(end) < 0) {
      time.advance(STEP);
    }
    return condition.getAsBoolean();
  }
}
