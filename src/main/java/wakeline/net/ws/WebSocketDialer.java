package wakeline.net.ws;

/** Dials real WebSockets, each with a new client that reads on a background thread. */
public final class WebSocketDialer implements Dialer {
  private final WebSocketEndpoint endpoint;

  public WebSocketDialer(WebSocketEndpoint endpoint) {
    this.endpoint = endpoint;
  }

  @Override
  public Socket dial(Listener listener) {
    var socket = new AbortableWebSocket(endpoint, listener);
    socket.start();
    return socket;
  }
}
