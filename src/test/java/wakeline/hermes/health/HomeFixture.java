package wakeline.hermes.health;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import wakeline.health.HealthReport;
import wakeline.health.supervisor.Supervision;
import wakeline.hermes.health.evidence.FileContent;
import wakeline.hermes.health.evidence.HomeFile;
import wakeline.hermes.health.evidence.HomeRecords;
import wakeline.hermes.health.evidence.HomeSnapshot;
import wakeline.hermes.health.evidence.HomeSnapshot.Tick;
import wakeline.hermes.health.evidence.ProcessPresence;

/** A home's files in Hermes's formats, to be judged in memory or written to a folder. */
final class HomeFixture {
  static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");

  private final Map<HomeFile, FileContent> files = new EnumMap<>(HomeFile.class);
  private final Instant now;
  private final long pid;
  private Optional<Supervision> supervision = Optional.empty();
  private Optional<Instant> wokeAt = Optional.empty();

  HomeFixture() {
    this(NOW, 812);
  }

  HomeFixture(Instant now, long pid) {
    this.now = now;
    this.pid = pid;
  }

  /** As Hermes 0.19 leaves it while it runs. */
  HomeFixture old() {
    return put(HomeFile.STARTS, "1")
        .logs(600, "gateway.start", "")
        .state("running", "", 590)
        .heartbeat(10, "")
        .ticker(20);
  }

  /** As Hermes 0.22 leaves it while it runs. */
  HomeFixture recent() {
    return old().recentBeat(10, 4_000_000).json(HomeFile.LEDGER, "'phase':'running'");
  }

  HomeFixture recentBeat(int age, long availableKib) {
    return heartbeat(
        age,
        ",'loop_tick_socket':true,'mem':{'rss_kib':307200,'mem_total_kib':8192000,'mem_available_kib':%d}"
            .formatted(availableKib));
  }

  HomeFixture heartbeat(int age, String more) {
    return json(HomeFile.HEARTBEAT, "'updated_at':'%s'%s".formatted(ago(age), more));
  }

  HomeFixture state(String word, String more, int age) {

    return put(
        HomeFile.STATE,
        "{'pid':%d,'gateway_state':'%s','updated_at':'%s'%s}".formatted(pid, word, ago(age), more));
  }

  HomeFixture exited(int code, String reason, int age) {
    return json(
        HomeFile.LEDGER,
        "'phase':'exited','exit_code':%d,'exit_reason':'%s','exited_at':'%s'"
            .formatted(code, reason, ago(age)));
  }

  HomeFixture ticker(int age) {
    return put(HomeFile.TICKER, ago(age).getEpochSecond() + ".25 " + pid);
  }

  HomeFixture logs(int age, String tag, String more) {
    return logs(pid, age, tag, more);
  }

  HomeFixture logs(long writer, int age, String tag, String more) {
    return append(
        HomeFile.EXITS,
        "{'ts':'%s','tag':'%s','pid':%d%s}\n".formatted(ago(age), tag, writer, more));
  }

  HomeFixture append(HomeFile file, String text) {
    return put(file, files.getOrDefault(file, new FileContent.Missing()).text() + text);
  }

  /** Single quotes stand for double ones. */
  HomeFixture put(HomeFile file, String text) {
    return put(file, new FileContent.Text(text.replace('\'', '"')));
  }

  HomeFixture put(HomeFile file, FileContent read) {
    files.put(file, read);
    return this;
  }

  HomeFixture under(Supervision supervisor) {
    supervision = Optional.of(supervisor);
    return this;
  }

  HomeFixture woke(int age) {
    wokeAt = Optional.of(ago(age));
    return this;
  }

  Instant ago(int seconds) {
    return now.minus(Duration.ofSeconds(seconds));
  }

  HomeRecords records() {
    return HomeRecords.of(files);
  }

  HealthReport alive(Tick tick) {
    return classify(new ProcessPresence.Alive(OptionalLong.of(pid), false), tick);
  }

  HealthReport gone() {
    return classify(new ProcessPresence.Gone(), Tick.NOT_ASKED);
  }

  HealthReport classify(ProcessPresence presence, Tick tick) {
    var snapshot = new HomeSnapshot(now, records(), presence, tick);
    return new GatewayClassifier(
            new HermesHealthInputs(
                snapshot, Optional.empty(), supervision, "hermes", List.of(), wokeAt))
        .report();
  }

  void writeTo(Path folder) {
    files.forEach(
        (file, read) -> {
          try {
            Path path = folder.resolve(file.path());
            Files.createDirectories(path.getParent());
            Files.writeString(path, read.text());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private HomeFixture json(HomeFile file, String fields) {
    return put(
        file, "{'pid':%d,'start_time':%d.5,%s}".formatted(pid, ago(599).getEpochSecond(), fields));
  }
}
