package wakeline.simulation;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import wakeline.link.Dialer;
import wakeline.link.Trouble;

/** Takes out the generation check: the frames of an abandoned socket pass for the newest one's. */
final class WithoutGenerations implements World.Wiring {
  @Override
  public Dialer dialer(Dialer real) {
    List<Dialer.Listener> generations = new ArrayList<>();
    return own -> {
      generations.add(own);
      var relay =
          new Dialer.Listener() {
            Wire wire;

            @Override
            public void frame(String text) {
              (wire.isAborted() ? generations.getLast() : own).frame(text);
            }

            @Override
            public void opened(InetAddress localAddress) {
              own.opened(localAddress);
            }

            @Override
            public void heard() {
              own.heard();
            }

            @Override
            public void pong(long number) {
              own.pong(number);
            }

            @Override
            public void closed(Trouble trouble) {
              own.closed(trouble);
            }
          };
      relay.wire = (Wire) real.dial(relay);
      return relay.wire;
    };
  }
}
