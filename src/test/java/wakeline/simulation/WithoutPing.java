package wakeline.simulation;

import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.port.ChatDirectory;
import wakeline.chat.port.ChatGateway;
import wakeline.chat.port.RemoteActivity;
import wakeline.chat.port.RemoteChat;
import wakeline.link.PingAck;

/** Takes out prove-then-send: a link that looks up is believed, with no ping. */
final class WithoutPing implements SimulatedWorld.Wiring {
  @Override
  public ChatGateway gateway(ChatGateway real, ProcessLoop loop) {
    return new ChatGateway() {
      @Override
      public void ping(Consumer<Optional<PingAck>> done) {
        loop.execute(() -> done.accept(Optional.of(new PingAck(0, loop.wall()))));
      }

      @Override
      public boolean isFresh(PingAck ack) {
        return true;
      }

      @Override
      public void setListener(Listener listener) {
        real.setListener(listener);
      }

      @Override
      public ChatDirectory directory() {
        return real.directory();
      }

      @Override
      public RemoteActivity activity() {
        return real.activity();
      }

      @Override
      public RemoteChat chat(Consumer<TurnEvent> events) {
        return real.chat(events);
      }

      @Override
      public long incomingBytes() {
        return real.incomingBytes();
      }

      @Override
      public void setTurnRunning(boolean running) {
        real.setTurnRunning(running);
      }

      @Override
      public void onTyping() {}
    };
  }
}
