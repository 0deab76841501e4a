package wakeline.net.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.http.protocol.RequestContent;
import org.jspecify.annotations.Nullable;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.SizeLimits;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.TcpConnection;

/**
 * Sends blocking HTTP requests to one gateway. Each uses a fresh connection, because a pooled one
 * may have died in the laptop's sleep. Redirects are not followed, so a secret header goes to this
 * origin only.
 */
public final class GatewayHttp {
  private static final Http1Config HEAD_LIMITS =
      Http1Config.custom().setMaxLineLength(64 << 10).setMaxHeaderCount(200).build();
  private static final ContentType JSON = ContentType.create("application/json");

  private final OpenRoute openRoute;
  private final Duration timeout;

  /** Holds a response of any status. */
  public record Response(int status, List<Header> headers, String body) {
    public Stream<String> values(String name) {
      return headers.stream()
          .filter(it -> it.getName().equalsIgnoreCase(name))
          .map(Header::getValue);
    }

    public Optional<String> header(String name) {
      return values(name).findFirst();
    }
  }

  /** Creates a client whose requests each end within the timeout, body included. */
  public GatewayHttp(OpenRoute openRoute, Duration timeout) {
    this.openRoute = openRoute;
    this.timeout = timeout;
  }

  public GatewayAddress address() {
    return openRoute.address();
  }

  /** Returns the gateway's name for messages. A tunnel's address is only its local end. */
  public String name() {
    return openRoute.name();
  }

  /** Explains a response that a portal, a proxy or another service gave in place of Hermes. */
  public ConnectFailure explainForeign(Response response) {
    return explainForeign(response, "Hermes");
  }

  /** Explains a response that came in place of the named product's. */
  public ConnectFailure explainForeign(Response response, String product) {
    return withAdvice(new ForeignResponse(openRoute, response, product).failure());
  }

  public ConnectFailure withAdvice(ConnectFailure failure) {
    return openRoute.withAdvice(failure);
  }

  /** Sends one request, with a JSON body if there is one. An interrupt abandons it. */
  public Response send(
      String method, String route, Map<String, String> headers, @Nullable String json)
      throws ConnectFailureException {
    ClassicHttpRequest request = new BasicClassicHttpRequest(method, null, address().path(route));
    withRouteHeaders(headers).forEach(request::setHeader);
    if (json != null) {
      request.setEntity(new ByteArrayEntity(json.getBytes(UTF_8), JSON));
    }
    var tcp = new TcpConnection();
    try {
      return openRoute.call(
          timeout,
          () -> {
            Response response = exchange(tcp.connect(openRoute), request);
            tcp.close();
            return response;
          });
    } finally {
      tcp.abort();
    }
  }

  /** This closes nothing, because closing a body's stream would first read the rest of it. */
  private static Response exchange(Socket socket, ClassicHttpRequest request)
      throws IOException, HttpException {
    socket.setTcpNoDelay(true);
    var connection = new DefaultBHttpClientConnection(HEAD_LIMITS);
    connection.bind(socket);
    HttpCoreContext context = HttpCoreContext.create();
    RequestContent.INSTANCE.process(request, request.getEntity(), context);
    ClassicHttpResponse response = new HttpRequestExecutor().execute(request, connection, context);
    HttpEntity entity = response.getEntity();
    byte[] body =
        entity == null
            ? new byte[0]
            : entity.getContent().readNBytes(SizeLimits.MAX_INBOUND_BYTES + 1);
    if (body.length > SizeLimits.MAX_INBOUND_BYTES) {
      throw new ConnectFailureException(SizeLimits.TOO_LARGE);
    }
    return new Response(
        response.getCode(), List.of(response.getHeaders()), new String(body, UTF_8));
  }

  /** The caller's own headers win, except that cookies add up. */
  private Map<String, String> withRouteHeaders(Map<String, String> headers) {
    Map<String, String> all = openRoute.requestHeaders();
    headers.forEach(
        (name, value) ->
            all.merge(
                name,
                value,
                (route, own) -> name.equalsIgnoreCase("Cookie") ? route + "; " + own : own));
    return all;
  }
}
