package wakeline.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Blocking HTTP to one gateway; never call it on the core loop or the FX thread. Each request uses
 * a fresh connection, because a pooled one may have died in the laptop's sleep. Redirects are not
 * followed, so a secret header goes to this origin only.
 */
public final class GatewayHttp {
  private final GatewayAddress address;
  private final Duration deadline;

  /** Any answer, whatever its status. */
  public record Response(int status, HttpHeaders headers, String body) {}

  /** Creates a client whose requests each end within the deadline, body included. */
  public GatewayHttp(GatewayAddress address, Duration deadline) {
    this.address = address;
    this.deadline = deadline;
  }

  public GatewayAddress address() {
    return address;
  }

  /** Sends one request, with a JSON body if there is one. An interrupt abandons it. */
  public Response send(
      String method, String route, Map<String, String> headers, @Nullable String json)
      throws TroubleException {
    HttpRequest.Builder request = HttpRequest.newBuilder(address.http(route));
    headers.forEach(request::header);
    if (json == null) {
      request.method(method, BodyPublishers.noBody());
    } else {
      request.header("Content-Type", "application/json");
      request.method(method, BodyPublishers.ofString(json));
    }
    HttpClient client =
        HttpClient.newBuilder()
            // Hermes loses the body of a request that also asks for an HTTP/2 upgrade.
            .version(HttpClient.Version.HTTP_1_1)
            // The socket goes direct too, and a refused upgrade is explained by asking here.
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    try {
      HttpResponse<String> response =
          client
              .sendAsync(
                  request.build(),
                  BodyHandlers.limiting(BodyHandlers.ofString(UTF_8), Limits.INBOUND_BYTES))
              .get(deadline.toMillis(), MILLISECONDS);
      return new Response(response.statusCode(), response.headers(), response.body());
    } catch (ExecutionException e) {
      throw new TroubleException(overLimit(e) ? Limits.TOO_LARGE : Trouble.of(e, address));
    } catch (TimeoutException e) {
      throw new TroubleException(Trouble.of(new HttpTimeoutException("deadline"), address));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new TroubleException(Trouble.network("The request was abandoned."));
    } finally {
      client.shutdownNow();
    }
  }

  /** The JDK has no exception type for a body over its limit. */
  private static boolean overLimit(ExecutionException e) {
    return String.valueOf(e.getMessage()).contains("exceeds capacity");
  }
}
