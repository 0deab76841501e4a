package wakeline.net.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.io.entity.EntityTemplate;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.jspecify.annotations.Nullable;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.ProgressDeadline;

/**
 * Sends blocking HTTP requests to one gateway. A request fails when its bytes stop, however long it
 * has taken so far. Redirects are not followed, so a secret header goes to this origin only.
 *
 * <p>Only a GET goes on a connection that has been used before. The server may be closing such a
 * connection just then, and no other request is safe to send a second time.
 */
public final class GatewayHttp {
  private static final ContentType JSON = ContentType.create("application/json");
  private static final int WRITE_BYTES = 8 << 10;

  private final OpenRoute openRoute;
  private final Duration timeout;
  private final ConnectionSlot slot;
  private final TransferListener listener;
  private final Map<String, String> fixedHeaders;

  /** Holds a response of any status. */
  public record Response(int status, List<Header> headers, ByteBuffer content) {
    public String body() {
      return UTF_8.decode(content.duplicate()).toString();
    }

    public Stream<String> values(String name) {
      return headers.stream()
          .filter(it -> it.getName().equalsIgnoreCase(name))
          .map(Header::getValue);
    }

    public Optional<String> header(String name) {
      return values(name).findFirst();
    }
  }

  /** Creates a client that keeps no connection. {@link HttpPool} creates those that do. */
  public GatewayHttp(OpenRoute openRoute, Duration timeout) {
    this(openRoute, timeout, ConnectionSlot.closed(), TransferListener.NONE, Map.of());
  }

  GatewayHttp(
      OpenRoute openRoute,
      Duration timeout,
      ConnectionSlot slot,
      TransferListener listener,
      Map<String, String> fixedHeaders) {
    this.openRoute = openRoute;
    this.timeout = timeout;
    this.slot = slot;
    this.listener = listener;
    this.fixedHeaders = fixedHeaders;
  }

  /** Returns a client on the same connection that adds this header to each request. */
  public GatewayHttp withHeader(String name, String value) {
    return new GatewayHttp(openRoute, timeout, slot, listener, Map.of(name, value));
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
    var deadline = new ProgressDeadline(timeout);
    if (json != null) {
      byte[] body = json.getBytes(UTF_8);
      request.setEntity(
          new EntityTemplate(body.length, JSON, null, out -> write(body, out, deadline)));
      request.setHeader("Content-Type", JSON.toString());
      request.setHeader("Content-Length", body.length);
    } else if (method.matches("POST|PUT|PATCH")) {
      request.setHeader("Content-Length", 0);
    }
    Optional<HttpConnection> kept = method.equals("GET") ? slot.take() : Optional.empty();
    if (kept.isPresent()) {
      Optional<Response> response = exchange(kept.get(), true, request, deadline);
      if (response.isPresent()) {
        return response.get();
      }
      deadline.restart();
    }
    return exchange(new HttpConnection(openRoute), false, request, deadline).orElseThrow();
  }

  /** Returns nothing if a reused connection turns out to be closed before any response. */
  private Optional<Response> exchange(
      HttpConnection connection,
      boolean reused,
      ClassicHttpRequest request,
      ProgressDeadline deadline)
      throws ConnectFailureException {
    TransferListener onProgress =
        (received, total) -> {
          deadline.restart();
          listener.onProgress(received, total);
        };
    Optional<Response> response = Optional.empty();
    try {
      response =
          openRoute.call(
              deadline,
              () -> {
                try {
                  return Optional.of(connection.exchange(request, onProgress));
                } catch (IOException e) {
                  if (reused && connection.isAwaitingResponse()) {
                    return Optional.empty();
                  }
                  throw e;
                }
              });
      return response;
    } finally {
      response.ifPresentOrElse(_ -> slot.put(connection), connection::abort);
    }
  }

  private static void write(byte[] body, OutputStream out, ProgressDeadline deadline)
      throws IOException {
    for (int offset = 0; offset < body.length; offset += WRITE_BYTES) {
      out.write(body, offset, Math.min(WRITE_BYTES, body.length - offset));
      deadline.restart();
    }
  }

  /** The caller's own headers win, except that cookies add up. */
  private Map<String, String> withRouteHeaders(Map<String, String> headers) {
    Map<String, String> all = openRoute.requestHeaders();
    all.putAll(fixedHeaders);
    headers.forEach(
        (name, value) ->
            all.merge(
                name,
                value,
                (route, own) -> name.equalsIgnoreCase("Cookie") ? route + "; " + own : own));
    return all;
  }
}
