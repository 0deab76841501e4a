package wakeline.host;

import java.util.List;
import wakeline.link.Route;

/** The machine that a gateway runs on: this one, or one behind SSH. */
public interface Host {

  /** Prepares a command. Each word reaches the program as it is, whatever it holds. */
  ProcessBuilder command(List<String> argv);

  /** The way to a port on that machine's 127.0.0.1. */
  Route loopback(int port);
}
