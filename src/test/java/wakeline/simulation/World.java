package wakeline.simulation;

import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import wakeline.chat.ChatGateway;
import wakeline.chat.ChatJournal;
import wakeline.chat.ChatView;
import wakeline.chat.Chats;
import wakeline.hermes.chat.HermesChatGateway;
import wakeline.hermes.chat.StandaloneSwitch;
import wakeline.hermes.discovery.StandaloneFallback;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.LinkTiming;
import wakeline.link.ProbeTrigger;
import wakeline.loop.FakeLoop;
import wakeline.net.ws.Dialer;

/** The app as it ships, from the link upwards, with everything around it simulated. */
final class World {
  /** Lets a test put something between the app's parts. */
  interface Wiring {
    Wiring AS_SHIPPED = new Wiring() {};

    default Dialer dialer(Dialer real) {
      return real;
    }

    default ChatGateway gateway(ChatGateway real, ProcessLoop loop) {
      return real;
    }
  }

  private static final Duration STEP = Duration.ofMillis(100);

  final FakeLoop time = new FakeLoop();
  final Disk disk = new Disk();
  final Gateway gateway;
  final Network network;
  private final RandomGenerator random;
  private final Wiring wiring;

  /** The app's present life. */
  ProcessLoop app;

  JsonRpcGatewayClient link;
  Chats chats;

  /** For the canonical dialect alone: the others need REST for it, which is not simulated. */
  String profile = "";

  /** The way to a standalone server beside the canonical listener, if the route has one. */
  StandaloneFallback fallback;

  StandaloneSwitch standaloneSwitch;

  private boolean loaded;

  World(RandomGenerator random, Gateway.Dialect dialect, Duration latency, Wiring wiring) {
    this.random = random;
    this.wiring = wiring;
    gateway = new Gateway(time, random, dialect);
    network = new Network(time, gateway, latency);
  }

  void launch(ChatJournal journal, Consumer<ChatView> screen) {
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
    var noRest =
        new HermesRest(
            () -> {
              throw new AssertionError("The client used REST.");
            });
    var hermes =
        profile.isEmpty()
            ? new HermesChatGateway(app, link, network.toolCallFinder(app))
            : new HermesChatGateway(app, link, noRest, app, profile);
    standaloneSwitch = new StandaloneSwitch(app, link, app, () -> Optional.ofNullable(fallback));
    hermes.onRefusedCall(standaloneSwitch::refused);
    chats = new Chats(app, wiring.gateway(hermes, app), disk, journal);
    chats.view().subscribe(screen);
    chats.start(
        () -> {
          loaded = true;
          link.start();
        });
  }

  boolean isUsable() {
    return loaded && app.isRunning();
  }

  void killApp() {
    app.kill();
    network.appDied();
  }

  /** The socket of some other client, which reads nothing. */
  Wire anotherClient() {
    var nowhere = new Pipe(time, Duration.ZERO);
    nowhere.cut();
    return new Wire(nowhere, nowhere, null, gateway.process(), _ -> {});
  }

  void hint(ProbeTrigger.Kind kind) {
    app.execute(() -> link.trigger(new ProbeTrigger(kind, kind.name())));
  }

  /** Lets time pass until the condition holds, and returns whether it did within the limit. */
  boolean passUntil(Duration limit, BooleanSupplier condition) {
    Duration end = time.elapsed().plus(limit);
    time.settle();
    while (!condition.getAsBoolean() && time.elapsed().compareTo(end) < 0) {
      time.advance(STEP);
    }
    return condition.getAsBoolean();
  }
}
