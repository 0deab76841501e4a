package wakeline.gateway;

import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.loop.Loop;

/**
 * A connection's link, with the threads that its services run on.
 *
 * @param isUp is false while the core loop is stalled, whatever the client says
 */
public record GatewayLink(
    JsonRpcGatewayClient client, BooleanSupplier isUp, Loop loop, Executor background) {}
