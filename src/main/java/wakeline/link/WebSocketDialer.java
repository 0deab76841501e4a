package wakeline.link;

/** Dials real WebSockets, each with a new client and a reader thread of its own. */
public final class WebSocketDialer implements Dialer {
  private final Entrance entrance;

  public WebSocketDialer(Entrance entrance) {
    this.entrance = entrance;
  }

  @Override
  public Socket dial(Listener listener) {
    var socket = new AbortableWebSocket(entrance, listener);
    socket.start();
    return socket;
  }
}
