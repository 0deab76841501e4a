package wakeline.simulation;

/** One life of the simulated gateway, in any dialect. */
interface HermesProcess extends Wire.Server {
  @Override
  ProcessLoop loop();

  boolean isBusy();

  void crash();

  /** Does to its chats what Hermes may do at any time, and a client must take in its stride. */
  void stir();
}
