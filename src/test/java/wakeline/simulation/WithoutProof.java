package wakeline.simulation;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.ChatGateway;
import wakeline.chat.ListedChat;
import wakeline.chat.RemoteChat;
import wakeline.chat.TurnEvent;
import wakeline.link.CallResult;
import wakeline.link.PingAck;

/** Takes out prove-then-send: a link that looks up is believed, with no ping. */
final class WithoutProof implements World.Wiring {
  @Override
  public ChatGateway gateway(ChatGateway real, ProcessLoop loop) {
    return new ChatGateway() {
      @Override
      public void prove(Consumer<Optional<PingAck>> done) {
        loop.execute(() -> done.accept(Optional.of(new PingAck(0, loop.wall()))));
      }

      @Override
      public boolean stillHolds(PingAck ack) {
        return true;
      }

      @Override
      public void listen(Listener listener) {
        real.listen(listener);
      }

      @Override
      public void list(Consumer<CallResult<List<ListedChat>>> done) {
        real.list(done);
      }

      @Override
      public RemoteChat chat(Consumer<TurnEvent> events) {
        return real.chat(events);
      }

      @Override
      public void setTurnRunning(boolean running) {
        real.setTurnRunning(running);
      }
    };
  }
}
