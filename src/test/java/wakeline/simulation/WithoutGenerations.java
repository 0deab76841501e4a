package wakeline.simulation;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import wakeline.net.ConnectFailure;
import wakeline.net.ws.Dialer;

/** Takes out the generation check: the frames of an abandoned socket pass for the newest one's. */
final class WithoutGenerations implements SimulatedWorld.Wiring {
  @Override
  public Dialer dialer(Dialer real) {
    List<Dialer.Listener> generations = new ArrayList<>();
    return own -> {
      generations.add(own);
      var relay =
          new Dialer.Listener() {
            SimulatedSocket socket;

            @Override
            public void onFrame(String text) {
              (socket.isAborted() ? generations.getLast() : own).onFrame(text);
            }

            @Override
            public void onOpen(InetAddress localAddress) {
              own.onOpen(localAddress);
            }

            @Override
            public void onBytes() {
              own.onBytes();
            }

            @Override
            public void onPong(long number) {
              own.onPong(number);
            }

            @Override
            public void onClose(ConnectFailure failure) {
              own.onClose(failure);
            }
          };
      relay.socket = (SimulatedSocket) real.dial(relay);
      return relay.socket;
    };
  }
}
