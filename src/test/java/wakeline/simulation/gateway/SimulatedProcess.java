package wakeline.simulation.gateway;

import wakeline.simulation.ProcessLoop;
import wakeline.simulation.SimulatedSocket;

/** One life of the simulated gateway, in any dialect. */
public interface SimulatedProcess extends SimulatedSocket.Server {
  @Override
  ProcessLoop loop();

  boolean isBusy();

  void crash();

  /** Attaches another client to the chat, and runs its prompt. */
  void submitElsewhere(SimulatedSocket socket, StoredChat chat, String text);

  /** Does to its chats what Hermes may do at any time, and a client must take in its stride. */
  void disturb();

  /** Tells the clients that the list of chats has changed, if this version does. */
  default void announceChange() {}
}
