package wakeline.demo.server;

import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import wakeline.demo.wire.DemoJson;
import wakeline.demo.wire.HttpRequestHead;
import wakeline.demo.wire.RefusalException;

/** Reads a request on a socket thread, has the loop answer it, and writes the answer back. */
final class RestHandler implements HttpHandler {
  private static final int MAX_BODY_BYTES = 4 << 20;

  /** A file is a binary node. */
  private record Response(int status, JsonNode body) {}

  private final GatewayLoop loop;
  private final AccessPolicy access;
  private final RestRoutes routes;

  RestHandler(GatewayLoop loop, AccessPolicy access, RestRoutes routes) {
    this.loop = loop;
    this.access = access;
    this.routes = routes;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      HttpRequestHead request = HttpRequestHead.of(exchange);
      byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
      Response respond = CompletableFuture.supplyAsync(() -> respond(request, body), loop).get();
      boolean isFile = respond.body().isBinary();
      byte[] bytes =
          isFile ? respond.body().binaryValue() : DemoJson.MAPPER.writeValueAsBytes(respond.body());
      exchange
          .getResponseHeaders()
          .set("Content-Type", isFile ? "application/octet-stream" : "application/json");
      if (isFile) {
        exchange.getResponseHeaders().set("Content-Disposition", "attachment");
      }
      exchange.sendResponseHeaders(respond.status(), bytes.length);
      exchange.getResponseBody().write(bytes);
    } catch (InterruptedException gatewayEnded) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException e) {
      throw new IOException(e);
    }
  }

  private Response respond(HttpRequestHead request, byte[] body) {
    try {
      access.check(request);
      if (body.length > MAX_BODY_BYTES) {
        throw new RefusalException(413, "The body is over 4 MiB");
      }
      return new Response(200, routes.handle(request, body));
    } catch (RefusalException e) {
      return new Response(e.code(), object("detail", e.getMessage()));
    } catch (UncheckedIOException e) {
      return new Response(500, object("detail", e.getMessage()));
    }
  }
}
