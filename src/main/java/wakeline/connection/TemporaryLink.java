package wakeline.connection;

import wakeline.connection.endpoint.ConnectionEndpoints;
import wakeline.kurahi.client.KurahiClient;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.loop.ThreadLoop;

/** A link on a loop of its own, for a command that calls Kurahi and has no connection open. */
final class TemporaryLink implements AutoCloseable {
  private final ThreadLoop loop = new ThreadLoop("wakeline-link");
  private final JsonRpcGatewayClient link;

  TemporaryLink(ConnectionEndpoints endpoints) {
    link = endpoints.newLink(loop);
    loop.execute(link::start);
  }

  KurahiClient calls() {
    return new KurahiClient(loop, link);
  }

  @Override
  public void close() {
    loop.execute(link::stop);
    loop.close();
  }
}
