package wakeline.demo.ops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.demo.wire.HttpRequestHead;
import wakeline.demo.wire.RefusalException;
import wakeline.loop.Clock;

/** Writes the gateway's logs in Hermes's format. A failure to write never stops the gateway. */
public record LogFiles(Path home, Clock clock) {
  private static final Logger LOG = LoggerFactory.getLogger(LogFiles.class);
  private static final Set<String> NAMES = Set.of("agent", "errors", "gateway", "gui", "desktop");
  private static final int MAX_LINES = 500;
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss,SSS", Locale.ROOT);

  void log(String level, String logger, String message) {
    String stamp = STAMP.format(clock.wall().atZone(ZoneId.systemDefault()));
    String line = "%s %s %s: %s\n".formatted(stamp, level, logger, message);
    append("gateway.log", line);
    append("agent.log", line);
    if (!level.equals("INFO")) {
      append("errors.log", line);
    }
  }

  void append(String name, String lines) {
    try {
      Path log = Files.createDirectories(home.resolve("logs")).resolve(name);
      Files.writeString(log, lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      LOG.warn("The demo gateway could not append to {}", name, e);
    }
  }

  /** Returns the body of {@code /api/logs}. */
  ObjectNode tail(HttpRequestHead request) {
    String name = request.query().getOrDefault("file", "agent");
    if (!NAMES.contains(name)) {
      throw new RefusalException(400, "Unknown log file: " + name);
    }
    String search = request.param("search").toLowerCase(Locale.ROOT);
    int max = Math.min(request.count("lines", 100, Integer.MAX_VALUE), MAX_LINES);
    List<String> found =
        read(name).lines().filter(it -> it.toLowerCase(Locale.ROOT).contains(search)).toList();
    List<String> newest = found.subList(Math.max(0, found.size() - max), found.size());
    return object("file", name, "lines", newest.stream().map(line -> line + "\n").toList());
  }

  private String read(String name) {
    try {
      return new String(Files.readAllBytes(home.resolve("logs/" + name + ".log")), UTF_8);
    } catch (NoSuchFileException e) {
      return "";
    } catch (IOException e) {
      throw new RefusalException(500, "The log cannot be read");
    }
  }
}
