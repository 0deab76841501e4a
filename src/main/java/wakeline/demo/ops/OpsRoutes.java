package wakeline.demo.ops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.LongSupplier;
import wakeline.demo.wire.HttpRequestHead;
import wakeline.demo.wire.RefusalException;

/**
 * Answers the REST routes for the gateway's status, files, logs and restart.
 *
 * @param turns how many are running
 */
public record OpsRoutes(StateFiles state, LogFiles logs, LongSupplier turns, Runnable restart) {

  private static final int PREVIEW_BYTES = 512 << 10;

  /** Returns nothing for any other route. */
  public Optional<JsonNode> handle(HttpRequestHead request) {
    return switch (request.method() + " " + request.path()) {
      case "GET /api/status" -> Optional.of(state.status(turns.getAsLong()));
      case "GET /api/logs" -> Optional.of(logs.tail(request));
      case "GET /api/fs/read-text" -> Optional.of(readText(request.param("path")));
      case "POST /api/gateway/restart" -> Optional.of(restartGateway());
      default -> Optional.empty();
    };
  }

  private ObjectNode restartGateway() {
    restart.run();
    return object("ok", true, "pid", ProcessHandle.current().pid(), "name", "gateway-restart");
  }

  /** Hermes reads any file of its user's. The demo keeps to its own folder. */
  private ObjectNode readText(String path) {
    try {
      Path file = Path.of(path).normalize();
      if (!file.startsWith(logs.home().normalize())
          || !file.toRealPath().startsWith(logs.home().toRealPath())) {
        throw new RefusalException(403, "Access to sensitive files is not allowed");
      }
      if (!Files.isRegularFile(file)) {
        throw new RefusalException(400, "Only regular files can be read");
      }
      try (InputStream in = Files.newInputStream(file)) {
        long size = Files.size(file);
        return object("path", file.toString(), "byteSize", size, "truncated", size > PREVIEW_BYTES)
            .put("text", new String(in.readNBytes(PREVIEW_BYTES), UTF_8));
      }
    } catch (InvalidPathException e) {
      throw new RefusalException(400, "Invalid path");
    } catch (NoSuchFileException e) {
      throw new RefusalException(404, "File not found");
    } catch (IOException e) {
      throw new RefusalException(403, "File is not readable");
    }
  }
}
