package wakeline.kurahi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static wakeline.kurahi.Footprints.LEASE;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.host.LocalHost;
import wakeline.host.Script;
import wakeline.host.Site;
import wakeline.kurahi.Footprints.Crash;
import wakeline.kurahi.Footprints.Lease;

/** Reads a Kurahi home, here or over SSH. A file that cannot be read never passes for absent. */
final class HomeFiles {
  private static final int MOST_BYTES = 1 << 20;
  private static final Path HOSTNAME = Path.of("/proc/sys/kernel/hostname");

  /** A file is surely absent only if the nearest folder that is there can be searched. */
  private static final String SHOW =
      """
      show() {
        folder=${2%/*}
        until [ -e "${folder:-/}" ]; do folder=${folder%/*}; done
        if [ -r "$2" ]; then part "$1"; head -c 1048576 "$2"
        elif [ -e "$2" ] || [ ! -x "${folder:-/}" ]; then part "$1-denied"; fi
      }
      """;

  private static final Script READ = new Script(SHOW + "show file \"$1\"");
  private static final Script SURVEY =
      new Script(
          SHOW
              + """
              mtime() { stat -c %Y "$1" 2>/dev/null || stat -f %m "$1" 2>/dev/null; }
              lease=$1/run/gateway.lock
              part renewed; mtime "$lease"
              show lease "$lease"
              part run; mtime "$1/run"
              pid=$(sed -n 's/.*"pid" *: *\\([0-9]*\\).*/\\1/p' "$lease" 2>/dev/null)
              if [ -n "$pid" ] && { [ -d "/proc/$pid" ] || ps -p "$pid" >/dev/null 2>&1; }; then part alive; fi
              for crash in "$1"/logs/crash-*.json; do :; done
              show crash "$crash"
              part hostname; cat /proc/sys/kernel/hostname 2>/dev/null
              part booted; sed -n 's/^btime //p' /proc/stat 2>/dev/null
              part now; date +%s
              """);

  private HomeFiles() {}

  /** A file's text, or empty if there is no such file. */
  static Optional<String> read(Site site, String file) throws IOException {
    if (site.host() instanceof LocalHost) {
      return read(Path.of(site.path(file)));
    }
    Script.Output output = READ.run(site.host(), List.of(site.path(file)));
    if (output.has("file-denied")) {
      throw denied(site.path(file));
    }
    return output.has("file") ? Optional.of(withoutMark(output.text("file"))) : Optional.empty();
  }

  private static Optional<String> read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Optional.of(withoutMark(new String(in.readNBytes(MOST_BYTES), UTF_8)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (AccessDeniedException e) {
      throw denied(file.toString());
    } catch (IOException e) {
      throw new IOException(file + " cannot be read: " + e.getMessage() + ".", e);
    }
  }

  static Footprints survey(Site site) throws IOException {
    return site.host() instanceof LocalHost ? surveyHere(site) : surveyThere(site);
  }

  private static Footprints surveyHere(Site site) throws IOException {
    Path file = Path.of(site.path(LEASE));
    Optional<JsonNode> content = read(file).map(Json::parse);
    Path run = Path.of(site.path("run"));
    if (!Files.isDirectory(run)) {
      throw neverRan(site);
    }
    Optional<Lease> lease = Optional.empty();
    // It is 0 for a lease that has just been removed.
    long renewed = file.toFile().lastModified();
    if (content.isPresent() && renewed > 0) {
      Optional<Instant> born =
          ProcessHandle.of(content.get().path("pid").asLong())
              .map(it -> it.info().startInstant().orElse(Instant.EPOCH));
      String hostname = Files.isReadable(HOSTNAME) ? read(HOSTNAME).orElse("").strip() : "";
      lease = Optional.of(Lease.of(content.get(), Instant.ofEpochMilli(renewed), born, hostname));
    }
    return new Footprints(
        Instant.now(), Files.getLastModifiedTime(run).toInstant(), lease, newestCrash(site));
  }

  /** The names sort by time. The records only add detail, so one that is unreadable is left out. */
  private static Optional<Crash> newestCrash(Site site) {
    try (Stream<Path> logs = Files.list(Path.of(site.path("logs")))) {
      Optional<Path> newest =
          logs.filter(it -> it.getFileName().toString().matches("crash-.*\\.json"))
              .max(Comparator.naturalOrder());
      return newest.isEmpty()
          ? Optional.empty()
          : read(newest.get()).map(Json::parse).flatMap(Crash::of);
    } catch (IOException none) {
      return Optional.empty();
    }
  }

  private static Footprints surveyThere(Site site) throws IOException {
    Script.Output output = SURVEY.run(site.host(), List.of(site.home()));
    if (output.has("lease-denied")) {
      throw denied(site.path(LEASE));
    }
    Instant run = time(output, "run").orElseThrow(() -> neverRan(site));
    Instant now =
        time(output, "now")
            .orElseThrow(() -> new IOException("The server's clock cannot be read."));
    Optional<Lease> lease = Optional.empty();
    if (output.has("lease")) {
      JsonNode content = Json.parse(output.text("lease"));
      Instant renewed = time(output, "renewed").orElse(run);
      Optional<Instant> born =
          Optional.of(time(output, "booted").orElse(Instant.EPOCH))
              .filter(_ -> output.has("alive"));
      lease = Optional.of(Lease.of(content, renewed, born, output.text("hostname")));
    }
    return new Footprints(now, run, lease, Crash.of(Json.parse(output.text("crash"))));
  }

  private static Optional<Instant> time(Script.Output output, String part) {
    return Optional.of(output.text(part))
        .filter(it -> it.matches("\\d{1,12}"))
        .map(it -> Instant.ofEpochSecond(Long.parseLong(it)));
  }

  /** An editor may have put a byte order mark in front. */
  private static String withoutMark(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  private static IOException denied(String path) {
    return new IOException(path + " cannot be read: permission denied.");
  }

  private static IOException neverRan(Site site) {
    return new IOException(
        "No Kurahi has run in " + site.home() + ". Check KOLO_HOME, the identity and the user.");
  }
}
