package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import wakeline.link.GatewayAddress;
import wakeline.link.Passage;
import wakeline.link.TroubleException;

/** Hermes's REST API, through whichever entrance works at the time. Every call blocks. */
public final class HermesRest {
  private final Supplier<HermesEntrance> entrance;

  public HermesRest(Supplier<HermesEntrance> entrance) {
    this.entrance = entrance;
  }

  public HermesRest(GatewayAddress address, Credentials credentials) {
    this(() -> new HermesEntrance(address, credentials));
  }

  JsonNode get(String route) throws TroubleException {
    return send("GET", route, null);
  }

  /** The JSON of a successful answer; any other answer is explained in the exception. */
  JsonNode send(String method, String route, @Nullable JsonNode body) throws TroubleException {
    HermesEntrance way = entrance.get();
    try (Passage passage = way.route().open()) {
      return new RestExchange(RestExchange.http(passage), way.credentials())
          .send(method, route, body);
    }
  }
}
