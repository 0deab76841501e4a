package wakeline.kurahi.client;

import java.time.Duration;
import java.util.function.Predicate;
import org.awaitility.Awaitility;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.LinkStatus;
import wakeline.link.LinkTiming;
import wakeline.loop.ThreadLoop;
import wakeline.net.GatewayAddress;
import wakeline.net.route.Route;

/** A started link to the simulator, which retries at once so that no test waits for a backoff. */
public final class LinkedKurahi implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);
  private static final Duration SOON = Duration.ofMillis(20);
  private static final LinkTiming EAGER =
      new LinkTiming(TIMEOUT, TIMEOUT.multipliedBy(3), TIMEOUT, SOON, SOON, TIMEOUT, SOON);

  public final ThreadLoop loop = new ThreadLoop("test-link");
  public final KurahiEndpoint endpoint;
  public final JsonRpcGatewayClient link;

  public LinkedKurahi(Object url, OwnerToken.Source token) {
    endpoint =
        new KurahiEndpoint(Route.to(GatewayAddress.parse(url.toString())), new OwnerToken(token));
    link = new JsonRpcGatewayClient(loop, endpoint, new KurahiProtocol(), EAGER, () -> 0.5);
    loop.execute(link::start);
  }

  LinkStatus await(Predicate<LinkStatus> condition) {
    return Awaitility.await()
        .atMost(TIMEOUT)
        .pollInterval(Duration.ofMillis(5))
        .until(link.status()::get, condition);
  }

  public LinkStatus await(LinkStatus.State state) {
    return await(status -> status.state() == state);
  }

  @Override
  public void close() {
    loop.execute(link::stop);
    loop.close();
  }
}
