package wakeline.demo;

import static wakeline.demo.Frames.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** Reads a request on a socket thread, has the loop answer it, and writes the answer back. */
final class RestHandler implements HttpHandler {
  private static final int LARGEST_BODY = 4 << 20;

  private record Answer(int status, JsonNode body) {}

  private final GatewayLoop loop;
  private final Access access;
  private final RestRoutes routes;

  RestHandler(GatewayLoop loop, Access access, RestRoutes routes) {
    this.loop = loop;
    this.access = access;
    this.routes = routes;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Request request = Request.of(exchange);
      byte[] body = exchange.getRequestBody().readNBytes(LARGEST_BODY + 1);
      Answer answer = CompletableFuture.supplyAsync(() -> answer(request, body), loop).get();
      byte[] json = Frames.MAPPER.writeValueAsBytes(answer.body());
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(answer.status(), json.length);
      exchange.getResponseBody().write(json);
    } catch (InterruptedException gatewayEnded) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException e) {
      throw new IOException(e);
    }
  }

  private Answer answer(Request request, byte[] body) {
    try {
      access.check(request);
      if (body.length > LARGEST_BODY) {
        throw new Refusal(413, "The body is over 4 MiB");
      }
      return new Answer(200, routes.answer(request, body));
    } catch (Refusal e) {
      return new Answer(e.code(), object("detail", e.getMessage()));
    } catch (UncheckedIOException e) {
      return new Answer(500, object("detail", e.getMessage()));
    }
  }
}
