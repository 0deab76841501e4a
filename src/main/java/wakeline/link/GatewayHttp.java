package wakeline.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpTimeoutException;
import java.nio.channels.SocketChannel;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/**
 * Blocking HTTP to one gateway; never call it on the core loop or the FX thread. Each request uses
 * a fresh connection, because a pooled one may have died in the laptop's sleep. Redirects are not
 * followed, so a secret header goes to this origin only.
 */
public final class GatewayHttp {
  private static final int REASON_MILLIS = 4_000;

  private final Passage passage;
  private final Duration deadline;

  /** Any answer, whatever its status. */
  public record Response(int status, HttpHeaders headers, String body) {}

  /** Creates a client whose requests each end within the deadline, body included. */
  public GatewayHttp(Passage passage, Duration deadline) {
    this.passage = passage;
    this.deadline = deadline;
  }

  /** Straight to the address, with the system's trust and no proxy. */
  public GatewayHttp(GatewayAddress address, Duration deadline) {
    this(new Passage(address, () -> {}), deadline);
  }

  public GatewayAddress address() {
    return passage.address();
  }

  /** What a sentence calls the gateway. Through a tunnel, the address is only the local end. */
  public String name() {
    return passage.name();
  }

  /** Says who gave an answer that is not the gateway's: a portal, a proxy or another service. */
  public Trouble stranger(Response response) {
    return stranger(response, "Hermes");
  }

  /** The same, where the gateway was to be this product. */
  public Trouble stranger(Response response, String product) {
    return new Stranger(passage, response, product).trouble();
  }

  /** Sends one request, with a JSON body if there is one. An interrupt abandons it. */
  public Response send(
      String method, String route, Map<String, String> headers, @Nullable String json)
      throws TroubleException {
    HttpRequest.Builder request = HttpRequest.newBuilder(address().http(route));
    withRouteHeaders(headers).forEach(request::header);
    if (json == null) {
      request.method(method, BodyPublishers.noBody());
    } else {
      request.header("Content-Type", "application/json");
      request.method(method, BodyPublishers.ofString(json));
    }
    HttpClient client = newClient();
    try {
      HttpResponse<String> response =
          client
              .sendAsync(
                  request.build(),
                  BodyHandlers.limiting(BodyHandlers.ofString(UTF_8), Limits.INBOUND_BYTES))
              .get(deadline.toMillis(), MILLISECONDS);
      return new Response(response.statusCode(), response.headers(), response.body());
    } catch (ExecutionException e) {
      throw new TroubleException(
          overLimit(e) ? Limits.TOO_LARGE : new Failures(passage).explain(reasonFor(e)));
    } catch (TimeoutException e) {
      throw new TroubleException(
          new Failures(passage).explain(new HttpTimeoutException("deadline")));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new TroubleException(Trouble.network("The request was abandoned."));
    } finally {
      client.shutdownNow();
    }
  }

  /** The caller's own headers win, except that cookies add up. */
  private Map<String, String> withRouteHeaders(Map<String, String> headers) {
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.putAll(passage.transport().headers());
    headers.forEach(
        (name, value) ->
            all.merge(
                name,
                value,
                (route, own) -> name.equalsIgnoreCase("Cookie") ? route + "; " + own : own));
    // The JDK gives this one to the proxy alone.
    passage
        .transport()
        .proxy()
        .flatMap(HttpProxy::authorization)
        .ifPresent(value -> all.put("Proxy-Authorization", value));
    return all;
  }

  private HttpClient newClient() throws TroubleException {
    // Hermes loses the body of a request that also asks for an HTTP/2 upgrade.
    HttpClient.Builder client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
    client.proxy(
        passage.transport().proxy().isPresent()
            ? ProxySelector.of(Tcp.firstHop(passage))
            : HttpClient.Builder.NO_PROXY);
    if (address().secure()) {
      client.sslContext(passage.transport().trust().context());
    } else {
      client.sslContext(unusedTls()).sslParameters(new SSLParameters());
    }
    return client.build();
  }

  /** Given no context, the JDK's client reads every certificate that the system trusts. */
  private static SSLContext unusedTls() {
    try {
      return SSLContext.getInstance("TLS");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java runtime has TLS.", e);
    }
  }

  /** The JDK's client forgets whether a connection was refused or had no route, so ask again. */
  private Exception reasonFor(ExecutionException failure) {
    if (failure.getCause() instanceof ConnectException) {
      InetSocketAddress hop = Tcp.firstHop(passage);
      try (SocketChannel channel = SocketChannel.open()) {
        channel
            .socket()
            .connect(new InetSocketAddress(hop.getHostString(), hop.getPort()), REASON_MILLIS);
      } catch (IOException reason) {
        return reason;
      }
    }
    return failure;
  }

  /** The JDK has no exception type for a body over its limit. */
  private static boolean overLimit(ExecutionException e) {
    return String.valueOf(e.getMessage()).contains("exceeds capacity");
  }
}
