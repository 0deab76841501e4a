package wakeline.hermes.health.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import wakeline.hermes.health.evidence.ProcessPresence.Candidate;

/** Looks for a gateway among this computer's processes. It signals none. */
final class LocalProcesses {
  private static final Path PROC = Path.of("/proc");
  private static final Pattern BOOTED = Pattern.compile("(?m)^btime (\\d+)$");
  private static final Pattern INNER_PID = Pattern.compile("(?m)^NSpid:.*\\d\\t(\\d+)$");

  private LocalProcesses() {}

  static ProcessPresence find(HomeRecords records) throws IOException {
    List<Long> pids = records.pids();
    Optional<Instant> booted = number(BOOTED, PROC.resolve("stat")).map(Instant::ofEpochSecond);
    if (booted.isEmpty()) {
      return ProcessPresence.among(
          pids.stream().flatMap(pid -> portable(pid).stream()).toList(), records, false);
    }
    List<Candidate> found = new ArrayList<>();
    pids.forEach(pid -> linux(PROC.resolve("" + pid), pid, booted.get()).ifPresent(found::add));
    if (!pids.isEmpty()
        && ProcessPresence.among(found, records, true) instanceof ProcessPresence.Gone) {
      // A gateway in a container records the pid that it has there.
      try (DirectoryStream<Path> all = Files.newDirectoryStream(PROC, "[0-9]*")) {
        for (Path process : all) {
          number(INNER_PID, process.resolve("status"))
              .filter(pids::contains)
              .flatMap(pid -> linux(process, pid, booted.get()))
              .ifPresent(found::add);
        }
      }
    }
    Optional<Candidate> init = linux(PROC.resolve("1"), 1, booted.get());
    return ProcessPresence.onLinux(found, records, init, namespace());
  }

  private static String namespace() {
    try {
      return Files.readSymbolicLink(PROC.resolve("self/ns/pid")).toString();
    } catch (IOException noNamespaces) {
      return "";
    }
  }

  private static Optional<Candidate> linux(Path process, long pid, Instant booted) {
    return Candidate.fromStat(text(process.resolve("stat")), pid, booted);
  }

  private static Optional<Candidate> portable(long pid) {
    return ProcessHandle.of(pid)
        .map(process -> process.info().startInstant().orElse(Instant.EPOCH))
        .map(born -> new Candidate(pid, OptionalLong.empty(), born, false, false));
  }

  private static Optional<Long> number(Pattern pattern, Path file) {
    return pattern.matcher(text(file)).results().findFirst().map(it -> Long.valueOf(it.group(1)));
  }

  private static String text(Path file) {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException noSuchProcess) {
      return "";
    }
  }
}
