package wakeline.hermes.health.evidence;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.hermes.health.evidence.HomeSnapshot.Tick;
import wakeline.hermes.health.evidence.ProcessPresence.Candidate;
import wakeline.host.CommandResult;
import wakeline.host.GatewayHome;
import wakeline.io.UserFacingException;

/** Reads a home on another machine with {@code home.sh}, so that a snapshot costs one SSH login. */
public record ShellEvidenceReader(GatewayHome home) implements EvidenceReader {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  /** This matches the state, and the time since its start as [[days-]hours:]minutes:seconds. */
  private static final Pattern PS =
      Pattern.compile("\\s*([^Z\\s])\\S*\\s+(?:(?:(\\d{1,5})-)?(\\d\\d):)?(\\d\\d):(\\d\\d)\\s*");

  /** One part of the script's output, such as {@code text gateway.pid} with that file's text. */
  private record Part(String kind, String subject, String body) {}

  @Override
  public HomeSnapshot snapshot() throws IOException {
    List<String> paths = Arrays.stream(HomeFile.values()).map(HomeFile::path).toList();
    List<Part> parts = run("visit", HomeFile.MAX_BYTES, paths);
    Instant now =
        time(parts, "now")
            .orElseThrow(
                () -> new UserFacingException("The gateway's machine did not report its time."));
    if (first(parts, "blind").isPresent()) {
      throw new UserFacingException(
          "The gateway's machine has neither /proc nor ps to show its processes.");
    }
    HomeRecords records = HomeRecords.read(path -> read(parts, path));
    Optional<Instant> booted = time(parts, "booted");
    List<Candidate> candidates =
        parts.stream().flatMap(part -> candidate(part, booted, now).stream()).toList();
    Tick tick =
        switch (first(parts, "tick").orElse("").strip()) {
          case "answered" -> Tick.ANSWERED;
          case "silent" -> Tick.SILENT;
          default -> Tick.NOT_ASKED;
        };
    Optional<Candidate> init =
        booted.flatMap(at -> Candidate.fromStat(first(parts, "first").orElse(""), 1, at));
    String namespace = first(parts, "namespace").orElse("").strip();
    ProcessPresence presence =
        booted.isPresent()
            ? ProcessPresence.onLinux(candidates, records, init, namespace)
            : ProcessPresence.among(candidates, records, false);
    return new HomeSnapshot(now, records, presence, tick);
  }

  @Override
  public List<String> tail(String name, String search) throws IOException {
    String file = EvidenceReader.logFile(name);
    String oneLine = search.replaceAll("\\p{Cc}", " ");
    List<Part> parts = run("tail", SEARCHED_BYTES, List.of(file, oneLine, "" + MAX_LINES));
    if (read(parts, file) instanceof FileContent.Failed failed) {
      throw new UserFacingException(failed.message(file));
    }
    return first(parts, "lines").orElse("").lines().toList();
  }

  private List<Part> run(String task, int bytes, List<String> arguments) throws IOException {
    String mark = UUID.randomUUID().toString();
    var argv = new ArrayList<>(List.of("sh", "-s", "--", mark, home.directory(), task, "" + bytes));
    argv.addAll(arguments);
    CommandResult result;
    try (InputStream script = ShellEvidenceReader.class.getResourceAsStream("home.sh")) {
      result = home.host().run(argv, Objects.requireNonNull(script).readAllBytes(), TIMEOUT);
    }
    // What comes before the first mark is a login's banner.
    List<Part> parts =
        Arrays.stream(result.text().split("\n" + mark + " ", -1))
            .skip(1)
            .map(ShellEvidenceReader::part)
            .toList();
    if (first(parts, "end").isEmpty()) {
      throw new UserFacingException(
          "The shell on the gateway's machine gave an empty or broken answer.");
    }
    if (first(parts, "nowhere").isPresent()) {
      throw EvidenceReader.missing(home.directory());
    }
    if (first(parts, "closed").isPresent()) {
      throw EvidenceReader.denied(home.directory());
    }
    return parts;
  }

  private static Part part(String text) {
    String[] lines = text.split("\n", 2);
    String[] head = lines[0].split(" ", 2);
    return new Part(head[0], head.length > 1 ? head[1] : "", lines.length > 1 ? lines[1] : "");
  }

  private static Optional<String> first(List<Part> parts, String kind) {
    return parts.stream().filter(part -> part.kind().equals(kind)).map(Part::body).findFirst();
  }

  private static Optional<Instant> time(List<Part> parts, String kind) {
    return first(parts, kind)
        .map(String::strip)
        .filter(digits -> digits.matches("\\d{1,11}"))
        .map(digits -> Instant.ofEpochSecond(Long.parseLong(digits)));
  }

  /** The last part for the path counts, because a read can fail after it has begun. */
  private static FileContent read(List<Part> parts, String path) {
    Optional<Part> last =
        parts.reversed().stream().filter(it -> it.subject().equals(path)).findFirst();
    return switch (last.map(Part::kind).orElse("missing")) {
      case "text" -> new FileContent.Text(last.orElseThrow().body());
      case "denied" -> FileContent.Failed.DENIED;
      case "odd" -> FileContent.Failed.NOT_A_FILE;
      default -> new FileContent.Missing();
    };
  }

  private static Optional<Candidate> candidate(Part part, Optional<Instant> booted, Instant now) {
    if (!part.subject().matches("\\d{1,10}")) {
      return Optional.empty();
    }
    long pid = Long.parseLong(part.subject());
    if (booted.isPresent()) {
      return Candidate.fromStat(part.body(), pid, booted.get());
    }
    Matcher ps = PS.matcher(part.body());
    if (!ps.matches()) {
      return Optional.empty();
    }
    Duration age =
        Duration.parse(
            "P%sDT%sH%sM%sS"
                .formatted(
                    Objects.requireNonNullElse(ps.group(2), "0"),
                    Objects.requireNonNullElse(ps.group(3), "0"),
                    ps.group(4),
                    ps.group(5)));
    boolean suspended = ps.group(1).equals("T");
    return Optional.of(new Candidate(pid, OptionalLong.empty(), now.minus(age), suspended, false));
  }
}
