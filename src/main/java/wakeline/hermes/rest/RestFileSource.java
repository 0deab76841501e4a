package wakeline.hermes.rest;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.download.FileRefusedException;
import wakeline.download.FileSource;
import wakeline.io.UserFacingException;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.http.GatewayHttp;

/**
 * Reads files on the gateway's machine through Hermes's REST routes. A path is only ever a query's
 * value.
 */
public record RestFileSource(HermesRest rest) implements FileSource {
  private static final Pattern TOTAL = Pattern.compile(".*/(\\d{1,18})");
  private static final Pattern RANGE = Pattern.compile("bytes (\\d{1,18})-\\d+/(\\d{1,18})");
  private static final int RANGE_PAST_END = 416;

  /** Only the second route reaches a terminal on another machine, and Hermes 0.19 lacks it. */
  @Override
  public Chunk read(String path, long offset, int length, LongConsumer onBytes) throws IOException {
    for (String route : List.of("/api/files/download", "/api/fs/download")) {
      try {
        Optional<Chunk> chunk =
            rest.getRange(
                route + "?path=" + HermesRest.encode(path),
                offset,
                length,
                (received, _) -> onBytes.accept(received),
                RestFileSource::chunkIn);
        if (chunk.isPresent()) {
          return chunk.get();
        }
      } catch (ConnectFailureException e) {
        if (e.failure().kind() == ConnectFailure.Kind.TOO_LARGE) {
          throw new FileRefusedException(
              "The gateway sends this file only whole, and it is over the limit of 64 MiB for that.");
        }
        throw e;
      }
    }
    throw new FileRefusedException(
        "The gateway does not have this file. It may have been moved or deleted.");
  }

  /** Returns nothing if the route does not know the file. */
  private static Optional<Chunk> chunkIn(GatewayHttp.Response response, RestExchange exchange)
      throws IOException {
    String range = response.header("Content-Range").orElse("");
    String tag = response.header("ETag").or(() -> response.header("Last-Modified")).orElse("");
    // A portal answers 200 to anything, and its page must not be kept as the file.
    boolean isFile = response.header("Content-Disposition").isPresent();
    Matcher part = RANGE.matcher(range);
    Matcher total = TOTAL.matcher(range);
    if (isFile && response.status() == 206 && part.matches()) {
      return Optional.of(
          new Chunk(
              Long.parseLong(part.group(1)),
              Long.parseLong(part.group(2)),
              tag,
              response.content()));
    }
    if (isFile && response.status() == 200) {
      return Optional.of(new Chunk(0, response.content().remaining(), tag, response.content()));
    }
    if (response.status() == RANGE_PAST_END && total.matches()) {
      return Optional.of(new Chunk(0, Long.parseLong(total.group(1)), "", ByteBuffer.allocate(0)));
    }
    RestResponse refusal = exchange.read(response);
    String reason =
        refusal.failure().orElseGet(() -> exchange.http().explainForeign(response)).message();
    return switch (refusal.json().isObject() ? response.status() : 0) {
      case 404 -> Optional.empty();
      case 403 ->
          throw new FileRefusedException("The gateway does not allow this file to be downloaded.");
      case 413 -> throw new FileRefusedException(FileRefusedException.TOO_LARGE);
      case 400, 409, 415 -> throw new FileRefusedException(reason);
      default -> throw new UserFacingException(reason);
    };
  }
}
