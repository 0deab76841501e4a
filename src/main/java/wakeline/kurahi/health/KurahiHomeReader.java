package wakeline.kurahi.health;

import static java.nio.charset.StandardCharsets.UTF_8;
import static wakeline.kurahi.health.HomeEvidence.LEASE;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.MissingNode;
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
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;
import wakeline.host.ShellScript;
import wakeline.io.Errors;
import wakeline.io.Json;
import wakeline.io.UserFacingException;
import wakeline.kurahi.health.HomeEvidence.Crash;
import wakeline.kurahi.health.HomeEvidence.Lease;

/** Reads a Kurahi home, here or over SSH. A file that cannot be read never counts as absent. */
final class KurahiHomeReader {
  private static final int MAX_BYTES = 1 << 20;
  private static final Path HOSTNAME = Path.of("/proc/sys/kernel/hostname");

  /** This reads the parts of JSON5 that people use in {@code kolo.json}. */
  private static final ObjectReader JSON5 =
      Json.reader()
          .withFeatures(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_TRAILING_COMMA);

  /** A file is certainly absent only if the nearest folder that is there can be searched. */
  private static final String SHOW =
      """
      show() {
        folder=${2%/*}
        until [ -e "${folder:-/}" ]; do folder=${folder%/*}; done
        if [ -r "$2" ]; then part "$1"; head -c 1048576 "$2"
        elif [ -e "$2" ] || [ ! -x "${folder:-/}" ]; then part "$1-denied"; fi
      }
      """;

  private static final ShellScript READ = new ShellScript(SHOW + "show file \"$1\"");
  private static final ShellScript EVIDENCE =
      new ShellScript(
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

  private KurahiHomeReader() {}

  /** Returns the file's text, or nothing if there is no such file. */
  static Optional<String> read(GatewayHome home, String file) throws IOException {
    if (home.host() instanceof LocalHost) {
      return read(Path.of(home.path(file)));
    }
    ShellScript.Output output = READ.run(home.host(), List.of(home.path(file)));
    if (output.has("file-denied")) {
      throw denied(home.path(file));
    }
    return output.all("file").stream().findFirst().map(it -> String.join("\n", it.lines()));
  }

  /** Returns the missing node for text that cannot be read, since the error would quote it. */
  static JsonNode parse(String text) {
    try {
      // Jackson is given bytes, so that it skips the byte order mark that an editor may have added.
      return JSON5.readTree(text.getBytes(UTF_8));
    } catch (IOException e) {
      return MissingNode.getInstance();
    }
  }

  private static Optional<String> read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Optional.of(new String(in.readNBytes(MAX_BYTES), UTF_8));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (AccessDeniedException e) {
      throw denied(file.toString());
    } catch (IOException e) {
      throw new UserFacingException(file + " cannot be read: " + Errors.reason(e) + ".", e);
    }
  }

  static HomeEvidence evidence(GatewayHome home) throws IOException {
    return home.host() instanceof LocalHost ? localEvidence(home) : remoteEvidence(home);
  }

  private static HomeEvidence localEvidence(GatewayHome home) throws IOException {
    Path file = Path.of(home.path(LEASE));
    Optional<JsonNode> content = read(file).map(KurahiHomeReader::parse);
    Path run = Path.of(home.path("run"));
    if (!Files.isDirectory(run)) {
      throw neverRan(home);
    }
    Optional<Lease> lease = Optional.empty();
    // The time is 0 if the lease has just been removed.
    long renewed = file.toFile().lastModified();
    if (content.isPresent() && renewed > 0) {
      Optional<Instant> processStart =
          ProcessHandle.of(content.get().path("pid").asLong())
              .map(it -> it.info().startInstant().orElse(Instant.EPOCH));
      String hostname = Files.isReadable(HOSTNAME) ? read(HOSTNAME).orElse("").strip() : "";
      lease =
          Optional.of(
              Lease.of(content.get(), Instant.ofEpochMilli(renewed), processStart, hostname));
    }
    return new HomeEvidence(
        Instant.now(), Files.getLastModifiedTime(run).toInstant(), lease, newestCrash(home));
  }

  /** The names sort by time. The records only add detail, so one that is unreadable is left out. */
  private static Optional<Crash> newestCrash(GatewayHome home) {
    try (Stream<Path> logs = Files.list(Path.of(home.path("logs")))) {
      Optional<Path> newest =
          logs.filter(it -> it.getFileName().toString().matches("crash-.*\\.json"))
              .max(Comparator.naturalOrder());
      return newest.isEmpty()
          ? Optional.empty()
          : read(newest.get()).map(KurahiHomeReader::parse).flatMap(Crash::of);
    } catch (IOException none) {
      return Optional.empty();
    }
  }

  private static HomeEvidence remoteEvidence(GatewayHome home) throws IOException {
    ShellScript.Output output = EVIDENCE.run(home.host(), List.of(home.directory()));
    if (output.has("lease-denied")) {
      throw denied(home.path(LEASE));
    }
    Instant run = time(output, "run").orElseThrow(() -> neverRan(home));
    Instant now =
        time(output, "now")
            .orElseThrow(() -> new UserFacingException("The server's clock cannot be read."));
    Optional<Lease> lease = Optional.empty();
    if (output.has("lease")) {
      JsonNode content = parse(output.text("lease"));
      Instant renewed = time(output, "renewed").orElse(run);
      Optional<Instant> processStart =
          Optional.of(time(output, "booted").orElse(Instant.EPOCH))
              .filter(_ -> output.has("alive"));
      lease = Optional.of(Lease.of(content, renewed, processStart, output.text("hostname")));
    }
    return new HomeEvidence(now, run, lease, Crash.of(parse(output.text("crash"))));
  }

  private static Optional<Instant> time(ShellScript.Output output, String part) {
    return Optional.of(output.text(part))
        .filter(it -> it.matches("\\d{1,12}"))
        .map(it -> Instant.ofEpochSecond(Long.parseLong(it)));
  }

  private static IOException denied(String path) {
    return new UserFacingException(path + " cannot be read: permission denied.");
  }

  private static IOException neverRan(GatewayHome home) {
    return new UserFacingException(
        "No Kurahi has run in "
            + home.directory()
            + ". Check KOLO_HOME, the identity and the user.");
  }
}
