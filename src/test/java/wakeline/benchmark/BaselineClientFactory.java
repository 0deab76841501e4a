package wakeline.benchmark;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import wakeline.chat.ChatService;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.port.ChatDirectory;
import wakeline.chat.port.ChatGateway;
import wakeline.chat.port.ChatListener;
import wakeline.chat.port.RemoteActivity;
import wakeline.chat.port.RemoteChat;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.chat.sqlite.SqliteChatStore;
import wakeline.connection.CoreServices;
import wakeline.gateway.SavedConnection;
import wakeline.hermes.chat.HermesChatGateway;
import wakeline.hermes.rest.BackgroundRestReader;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.inbox.Inbox;
import wakeline.inbox.MemoryInboxStore;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.LinkTiming;
import wakeline.link.PingAck;
import wakeline.link.ProbeTrigger;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;
import wakeline.net.GatewayAddress;
import wakeline.net.ws.WebSocketDialer;
import wakeline.rig.ClientFactory;

/**
 * This client held to the official app's timings: a ping every 15 s, dead after 45 s, a first retry
 * after 300 ms, and a 5 s probe after a wake or a network change. It has no hedge, and no probe for
 * a silent turn, an overdue call or a lost address.
 *
 * <p>The outbox stays, or a message typed into a dead link would never be accepted at all. With no
 * hedge, its ping brings no deadline forward.
 */
final class BaselineClientFactory implements ClientFactory {
  private static final Duration PROBE = Duration.ofSeconds(5);
  private static final Duration NEVER = Duration.ofDays(1);

  static final LinkTiming TIMING =
      new LinkTiming(
          Duration.ofSeconds(15),
          Duration.ofSeconds(45),
          LinkTiming.DEFAULT.dialDeadline(),
          Duration.ofMillis(300),
          Duration.ofSeconds(15),
          NEVER,
          LinkTiming.DEFAULT.dialSpacing());

  @Override
  public Running start(
      CoreServices core, SavedConnection saved, SessionToken token, ChatListener listener) {
    Loop loop = core.loop();
    JsonRpcGatewayClient link = link(loop, saved.urls().getFirst(), token, TIMING);
    var reader =
        new BackgroundRestReader(
            new HermesRest(saved.urls().getFirst(), token), core.background(), loop);
    var chats =
        new ChatService(
            loop,
            new NoTurnProbe(new HermesChatGateway(loop, link, reader, "")),
            new SqliteChatStore(core.database(), loop, saved.id(), 0, ProcessKind.WINDOW),
            listener);
    Cancellable watching =
        core.monitor()
            .watch(
                saved.urls().getFirst().host(),
                change -> {
                  if (change.kind() != ProbeTrigger.Kind.POWER) {
                    loop.execute(() -> probe(loop, link));
                  }
                });
    var inbox = new Inbox(loop, new MemoryInboxStore());
    chats.start(link::start);
    return new Running(
        chats,
        inbox,
        link.status(),
        link.timeline(),
        () -> {
          watching.cancel();
          loop.execute(link::stop);
        });
  }

  static JsonRpcGatewayClient link(
      Loop loop, GatewayAddress address, SessionToken token, LinkTiming timing) {
    return new JsonRpcGatewayClient(
        loop,
        new WebSocketDialer(new HermesEndpoint(address, token)),
        new HermesProtocol(),
        timing,
        () -> ThreadLocalRandom.current().nextDouble());
  }

  private static void probe(Loop loop, JsonRpcGatewayClient link) {
    Cancellable redial =
        loop.schedule(
            PROBE,
            () -> {
              link.stop();
              link.start();
            });
    link.ping(_ -> redial.cancel());
  }

  private record NoTurnProbe(ChatGateway gateway) implements ChatGateway {
    @Override
    public long incomingBytes() {
      return gateway.incomingBytes();
    }

    @Override
    public void setTurnRunning(boolean running) {}

    @Override
    public void onTyping() {}

    @Override
    public void setListener(Listener listener) {
      gateway.setListener(listener);
    }

    @Override
    public ChatDirectory directory() {
      return gateway.directory();
    }

    @Override
    public RemoteActivity activity() {
      return gateway.activity();
    }

    @Override
    public RemoteChat chat(Consumer<TurnEvent> events) {
      return gateway.chat(events);
    }

    @Override
    public void ping(Consumer<Optional<PingAck>> done) {
      gateway.ping(done);
    }

    @Override
    public boolean isFresh(PingAck ack) {
      return gateway.isFresh(ack);
    }
  }
}
