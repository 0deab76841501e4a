package wakeline.download;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.download.DownloadState.Phase;
import wakeline.loop.Cancellable;
import wakeline.loop.FakeLoop;

class DownloadServiceTest {
  private static final RemoteFile CHART = file("/tmp/chart.png", 1);

  @TempDir private Path folder;
  private final FakeLoop loop = new FakeLoop();
  private final Map<String, byte[]> gateway = new HashMap<>();
  private final List<String> reads = new ArrayList<>();
  private final List<DownloadState> states = new ArrayList<>();
  private Runnable beforeRead = () -> {};
  private boolean broken;
  private boolean sending;
  private long bytesSent;
  private DownloadService service;

  @BeforeEach
  void connect() {
    gateway.put(CHART.path(), bytes(300_000, 1));
    service = newService();
    service.setSocket(1);
  }

  private DownloadService newService() {
    return new DownloadService(
        loop,
        task -> loop.schedule(Duration.ofMillis(400), task),
        this::read,
        new FileCache(folder.resolve("files"), "home", 1_000_000),
        () -> sending);
  }

  private FileSource.Chunk read(String path, long offset, int length, LongConsumer onBytes)
      throws IOException {
    beforeRead.run();
    reads.add(path);
    if (broken) {
      throw new IOException("The connection was reset.");
    }
    if (!gateway.containsKey(path)) {
      throw new FileRefusedException("No such file.");
    }
    byte[] content = gateway.get(path);
    int from = (int) Math.min(offset, content.length);
    int count = Math.min(length, content.length - from);
    bytesSent += count;
    return new FileSource.Chunk(
        from,
        content.length,
        "v" + Arrays.hashCode(content),
        ByteBuffer.wrap(content, from, count));
  }

  @Test
  void aPictureInViewIsFetchedAndIsThereOfflineAfterARelaunch() {
    assertThat(watch(CHART).copy().orElseThrow()).hasBinaryContent(gateway.get(CHART.path()));

    service = newService();
    assertThat(watch(CHART).phase()).isEqualTo(Phase.DONE);
    assertThat(watch(file("/tmp/other.png", 1)).phase()).isEqualTo(Phase.OFFLINE);
  }

  @Test
  void eachMessageKeepsItsOwnVersionOfAPath() {
    byte[] first = gateway.get(CHART.path());
    watch(CHART);
    gateway.put(CHART.path(), bytes(500, 2));
    assertThat(watch(file(CHART.path(), 2)).copy().orElseThrow()).hasBinaryContent(bytes(500, 2));
    assertThat(watch(CHART).copy().orElseThrow()).hasBinaryContent(first);
  }

  @Test
  void aCutCostsNoByteThatHadArrived() {
    service.watch(CHART, states::add);
    pass(1.3);
    service.setSocket(0);
    pass(600);
    assertThat(state().phase()).isEqualTo(Phase.OFFLINE);
    assertThat(state().received()).isPositive();

    service.setSocket(2);
    pass(60);
    assertThat(state().copy().orElseThrow()).hasBinaryContent(gateway.get(CHART.path()));
    assertThat(bytesSent).isEqualTo(300_000);
  }

  @Test
  void aFileThatChangesOnTheWayIsNeverAMixture() {
    beforeRead = () -> gateway.put(CHART.path(), bytes(300_000, reads.size() < 2 ? 1 : 2));
    assertThat(watch(CHART).copy().orElseThrow()).hasBinaryContent(bytes(300_000, 2));
  }

  @Test
  void aFileThatNeverStopsChangingFails() {
    gateway.put(CHART.path(), bytes(9_000_000, 0));
    beforeRead = () -> gateway.get(CHART.path())[0]++;
    assertThat(watch(CHART).problem()).contains("keeps changing");
  }

  @Test
  void noChunkStartsWhileAMessageGoesOutButNotForEver() {
    sending = true;
    service.watch(CHART, states::add);
    pass(9);
    assertThat(reads).isEmpty();
    pass(2);
    assertThat(reads).hasSize(1);
  }

  @Test
  void ofAnotherFileOnlyTheSizeIsFetchedUntilItIsSaved() {
    RemoteFile report = file("/tmp/report.pdf", 1);
    gateway.put(report.path(), bytes(70_000, 3));
    assertThat(watch(report).size()).hasValue(70_000);
    assertThat(bytesSent).isOne();

    List<Optional<String>> saved = new ArrayList<>();
    service.save(report, folder.resolve("mine.pdf"), saved::add);
    service.save(report, folder.resolve("mine.pdf").resolve("inside"), saved::add);
    pass(60);
    assertThat(folder.resolve("mine.pdf")).hasBinaryContent(bytes(70_000, 3));
    assertThat(saved).hasSize(2).startsWith(Optional.empty());
    assertThat(saved.getLast().orElseThrow()).startsWith("Cannot write");
    assertThat(state().savedAs()).contains(folder.resolve("mine.pdf"));
  }

  @Test
  void aCancelledPictureStaysSoUntilItIsAskedFor() {
    service.watch(CHART, states::add);
    pass(1);
    service.cancel(CHART);
    assertThat(watch(CHART).phase()).isEqualTo(Phase.IDLE);
    service.fetch(CHART);
    assertThat(watch(CHART).phase()).isEqualTo(Phase.DONE);
  }

  @Test
  void aPictureThatLeavesTheViewIsNotFetchedFurther() {
    Cancellable watch = service.watch(CHART, states::add);
    pass(1);
    watch.cancel();
    pass(60);
    assertThat(bytesSent).isLessThan(100_000);
  }

  @Test
  void savingDataFetchesNothingWithoutAClick() {
    service.setSaveData(true);
    assertThat(watch(CHART).phase()).isEqualTo(Phase.IDLE);
    assertThat(reads).isEmpty();
    service.fetch(CHART);
    assertThat(watch(CHART).phase()).isEqualTo(Phase.DONE);
  }

  @Test
  void aFailureNamesItsCauseAndCanBeTriedAgain() {
    assertThat(watch(file("/gone.png", 1)).problem()).isEqualTo("No such file.");
    assertThat(reads).hasSize(1);
    broken = true;
    assertThat(watch(CHART).problem()).isEqualTo("The connection was reset.");
    broken = false;
    service.fetch(CHART);
    assertThat(watch(CHART).phase()).isEqualTo(Phase.DONE);
  }

  @Test
  void aSaveOutlastsRefusalsUntilTheLinkIsBack() {
    broken = true;
    service.save(CHART, folder.resolve("mine.png"), _ -> {});
    pass(25);
    broken = false;
    service.setSocket(2);
    pass(60);
    assertThat(folder.resolve("mine.png")).hasBinaryContent(gateway.get(CHART.path()));
  }

  @Test
  void aRelativePathLoadsOnceTheFolderIsKnown() {
    gateway.put("/work/a.png", bytes(9, 1));
    assertThat(watch(new RemoteFile("chat", "a.png", Instant.ofEpochSecond(1), "")).problem())
        .contains("which folder");
    assertThat(watch(file("a.png", 1)).phase()).isEqualTo(Phase.DONE);
  }

  @Test
  void anEmptyFileIsAFile() {
    gateway.put("/empty.txt", new byte[0]);
    assertThat(watch(file("/empty.txt", 1)).copy().orElseThrow()).isEmptyFile();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"//evil.example/a.png", "\\\\evil.example\\share\\a.png", "/\\evil.example/a.png"})
  void aPathToAnotherMachineIsNotAskedFor(String path) {
    assertThat(watch(file(path, 1)).problem()).contains("another machine");
    assertThat(reads).isEmpty();
  }

  @Test
  void aRelativePathIsInTheChatsFolder() {
    watch(file("./out/a.png", 1));
    assertThat(reads).containsExactly("/work/out/a.png");
  }

  @Test
  void theCacheKeepsToItsLimitAndForgetsADeletedChat() throws IOException {
    for (int version = 1; version <= 5; version++) {
      watch(file(CHART.path(), version));
    }
    assertThat(cachedFiles()).isEqualTo(3);
    service.deleteChat("chat");
    pass(1);
    assertThat(cachedFiles()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      ignoreLeadingAndTrailingWhitespace = false,
      value = {
        "/tmp/Grüße 旅.pdf;Grüße 旅.pdf", "/a/../../.bashrc;bashrc", "C:\\x\\..\\boot.ini;boot.ini",
            "/a/..;file", "/a/;file",
        "/a/NUL.txt;_NUL.txt", "/a/com1;_com1", "/a/x.txt:stream;x.txt_stream",
            "/a/run.exe. ;run.exe", "/a/--force;force",
        "/a/photo\u202Egnp.exe;photo_gnp.exe", "/a/a\u001Bb?.png;a_b_.png",
            "/a/x.pdf          .exe;x.pdf.exe"
      })
  void aHostileNameBecomesHarmless(String path, String name) {
    assertThat(file(path, 1).name()).isEqualTo(name);
  }

  @Test
  void anUploadThatTakesAFreedNameIsFirstReportedWithItsOwnSize() {
    RemoteFile upload = RemoteFile.uploaded("chat", "/up/pic.png");
    service.keep(upload, bytes(900, 1));
    watch(upload);

    service.keep(upload, bytes(70, 2));
    pass(60);
    List<DownloadState> later = new ArrayList<>();
    service.watch(upload, later::add);
    pass(60);

    assertThat(later.getFirst().size()).hasValue(70);
  }

  @Test
  void aLongNameKeepsItsExtension() {
    assertThat(file("/" + "😀".repeat(300) + ".png", 1).name()).isEqualTo("😀".repeat(60) + ".png");
  }

  private long cachedFiles() throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("files"))) {
      return files.filter(Files::isRegularFile).count();
    }
  }

  private DownloadState watch(RemoteFile file) {
    service.watch(file, states::add);
    pass(60);
    return state();
  }

  private DownloadState state() {
    return states.getLast();
  }

  private void pass(double seconds) {
    loop.advance(Duration.ofMillis(Math.round(seconds * 1000)));
  }

  private static RemoteFile file(String path, long version) {
    return new RemoteFile("chat", path, Instant.ofEpochSecond(version), "/work");
  }

  private static byte[] bytes(int count, int seed) {
    byte[] bytes = new byte[count];
    new Random(seed).nextBytes(bytes);
    return bytes;
  }
}
