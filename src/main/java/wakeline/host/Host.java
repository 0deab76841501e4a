package wakeline.host;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import wakeline.net.route.Route;

/** Runs commands on a gateway's machine, which is this computer or one behind SSH. */
public interface Host {

  /** Prepares a command. Each word reaches the program as it is, whatever it holds. */
  ProcessBuilder command(List<String> argv);

  /**
   * Runs a command to its end, which blocks.
   *
   * @throws IOException if it could not be run or took too long, with a sentence for the user
   */
  default CommandResult run(List<String> argv, byte[] input, Duration timeout) throws IOException {
    return CommandResult.run(command(argv), input, timeout);
  }

  /** Returns a route to a port on that machine's 127.0.0.1. */
  Route loopback(int port);

  /** Returns whether this is a Windows computer, which has no {@code sh}. An SSH host has one. */
  default boolean isWindows() {
    return false;
  }
}
