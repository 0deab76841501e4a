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
import wakeline.health.Report;
import wakeline.health.supervisor.Supervision;
import wakeline.hermes.health.Sight.Tick;

/** A home's files in Hermes's formats, to be judged in memory or written to a folder. */
final class WrittenHome {
  static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");

  private final Map<HomeFile, Read> files = new EnumMap<>(HomeFile.class);
  private final Instant now;
  private final long pid;
  private Optional<Supervision> supervision = Optional.empty();
  private Optional<Instant> wokeAt = Optional.empty();

  WrittenHome() {
    this(NOW, 812);
  }

  WrittenHome(Instant now, long pid) {
    this.now = now;
    this.pid = pid;
  }

  /** As Hermes 0.19 leaves it while it runs. */
  WrittenHome old() {
    return put(HomeFile.STARTS, "1")
        .logs(600, "gateway.start", "")
        .state("running", "", 590)
        .beat(10, "")
        .ticker(20);
  }

  /** As Hermes 0.22 leaves it while it runs. */
  WrittenHome recent() {
    return old().recentBeat(10, 4_000_000).json(HomeFile.LEDGER, "'phase':'running'");
  }

  WrittenHome recentBeat(int age, long availableKib) {
    return beat(
        age,
        ",'loop_tick_socket':true,'mem':{'rss_kib':307200,'mem_total_kib':8192000,'mem_available_kib':%d}"
            .formatted(availableKib));
  }

  WrittenHome beat(int age, String more) {
    return json(HomeFile.HEARTBEAT, "'updated_at':'%s'%s".formatted(ago(age), more));
  }

  WrittenHome state(String word, String more, int age) {

    return put(
        HomeFile.STATE,
        "{'pid':%d,'gateway_state':'%s','updated_at':'%s'%s}".formatted(pid, word, ago(age), more));
  }

  WrittenHome exited(int code, String reason, int age) {
    return json(
        HomeFile.LEDGER,
        "'phase':'exited','exit_code':%d,'exit_reason':'%s','exited_at':'%s'"
            .formatted(code, reason, ago(age)));
  }

  WrittenHome ticker(int age) {
    return put(HomeFile.TICKER, ago(age).getEpochSecond() + ".25 " + pid);
  }

  WrittenHome logs(int age, String tag, String more) {
    return logs(pid, age, tag, more);
  }

  WrittenHome logs(long writer, int age, String tag, String more) {
    return append(
        HomeFile.EXITS,
        "{'ts':'%s','tag':'%s','pid':%d%s}\n".formatted(ago(age), tag, writer, more));
  }

  WrittenHome append(HomeFile file, String text) {
    return put(file, files.getOrDefault(file, new Read.Missing()).text() + text);
  }

  /** Single quotes stand for double ones. */
  WrittenHome put(HomeFile file, String text) {
    return put(file, new Read.Text(text.replace('\'', '"')));
  }

  WrittenHome put(HomeFile file, Read read) {
    files.put(file, read);
    return this;
  }

  WrittenHome under(Supervision supervisor) {
    supervision = Optional.of(supervisor);
    return this;
  }

  WrittenHome woke(int age) {
    wokeAt = Optional.of(ago(age));
    return this;
  }

  Instant ago(int seconds) {
    return now.minus(Duration.ofSeconds(seconds));
  }

  Records records() {
    return Records.of(files);
  }

  Report alive(Tick tick) {
    return judge(new Presence.Alive(OptionalLong.of(pid), false), tick);
  }

  Report gone() {
    return judge(new Presence.Gone(), Tick.NOT_ASKED);
  }

  Report judge(Presence presence, Tick tick) {
    var sight = new Sight(now, records(), presence, tick);
    return new Classifier(
            new Facts(sight, Optional.empty(), supervision, "hermes", List.of(), wokeAt))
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

  private WrittenHome json(HomeFile file, String fields) {
    return put(
        file, "{'pid':%d,'start_time':%d.5,%s}".formatted(pid, ago(599).getEpochSecond(), fields));
  }
}
