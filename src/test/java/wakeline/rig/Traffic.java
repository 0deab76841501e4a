package wakeline.rig;

/** The bytes of TCP payload that have crossed a {@link FaultRelay}, and the connections made. */
public record Traffic(long toServer, long toClient, int connections) {
  public long bytes() {
    return toServer + toClient;
  }

  public Traffic since(Traffic earlier) {
    return new Traffic(
        toServer - earlier.toServer,
        toClient - earlier.toClient,
        connections - earlier.connections);
  }
}
