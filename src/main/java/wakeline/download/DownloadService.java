package wakeline.download;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import wakeline.io.AtomicFiles;
import wakeline.io.Errors;
import wakeline.loop.BlockingExecutor;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;

/**
 * Fetches one gateway's files in chunks, one chunk at a time and the smallest remainder first. A
 * cut costs at most the chunk that was on its way, and no chunk starts while a message is going
 * out. Any thread may call; the callbacks are on the loop.
 */
public final class DownloadService {

  /** The tries outlast the time in which the link notices that it is dead. */
  private static final int MAX_FAILURES = 20;

  private static final int MAX_RESTARTS = 4;
  private static final Duration RETRY_DELAY = Duration.ofSeconds(2);
  private static final Duration YIELD_INTERVAL = Duration.ofMillis(250);

  /** A message that cannot go must not hold the files for ever. */
  private static final int MAX_YIELDS = 40;

  private record Transfer(Download download, Cancellable work) {}

  private final Loop loop;
  private final Executor background;
  private final FileSource source;
  private final FileCache cache;
  private final BooleanSupplier isSending;
  private final Map<Path, Download> downloads = new LinkedHashMap<>();
  private ChunkSizer sizer = new ChunkSizer();
  private @Nullable Transfer transfer;
  private long transferNumber;
  private long socket;
  private boolean resting;
  private int yields;
  private boolean saveData;

  /**
   * Creates the service, which fetches nothing until it {@linkplain #setSocket has a socket}.
   *
   * @param isSending whether a message is on its way out
   */
  public DownloadService(
      Loop loop,
      Executor background,
      FileSource source,
      FileCache cache,
      BooleanSupplier isSending) {
    this.loop = loop;
    this.background = background;
    this.source = source;
    this.cache = cache;
    this.isSending = isSending;
  }

  /**
   * Follows the link. A chunk that was under way on an earlier network would only time out.
   *
   * @param number differs for each socket, and is zero while there is none
   */
  public void setSocket(long number) {
    change(
        () -> {
          if (number != socket) {
            socket = number;
            sizer = new ChunkSizer();
            downloads.values().forEach(Download::forgetFailures);
            abortTransfer();
          }
        });
  }

  /** While this is on, nothing is fetched that the user has not asked for. */
  public void setSaveData(boolean on) {
    change(() -> saveData = on);
  }

  /** Follows a file that is in view. A picture is fetched, and of any other file only the size. */
  public Cancellable watch(RemoteFile file, Consumer<DownloadState> listener) {
    var subscription = new AtomicReference<>(Cancellable.NONE);
    change(
        () -> {
          Download download = find(file);
          download.watchers++;
          lookUp(download);
          subscription.set(download.state.subscribe(listener));
          listener.accept(download.state.get());
        });
    return () ->
        change(
            () -> {
              subscription.get().cancel();
              Optional.ofNullable(downloads.get(cache.pathOf(file))).ifPresent(it -> it.watchers--);
            });
  }

  /** Fetches a file, or tries a failed one again. It goes on until it ends or is cancelled. */
  public void fetch(RemoteFile file) {
    change(() -> request(find(file)));
  }

  /**
   * Fetches a file if need be, and copies it to a place that the user has chosen.
   *
   * @param done receives the reason if it is not saved. It is not called after a cancellation
   */
  public void save(RemoteFile file, Path target, Consumer<Optional<String>> done) {
    change(
        () -> {
          find(file).saves.add(new Download.Save(target, done));
          request(find(file));
        });
  }

  public void cancel(RemoteFile file) {
    change(
        () -> {
          Download download = find(file);
          download.requested = false;
          download.cancelled = true;
          download.saves.clear();
          abortTransferOf(download);
        });
  }

  /** Keeps a picture that the user has sent, so that it need not come back. */
  public void keep(RemoteFile file, byte[] content) {
    background.execute(
        () -> {
          cache.put(file, content);
          // An earlier upload of this name may still be in view.
          change(
              () -> Optional.ofNullable(downloads.get(cache.pathOf(file))).ifPresent(this::lookUp));
        });
  }

  public void deleteChat(String chatId) {
    change(
        () -> {
          downloads.values().stream()
              .filter(it -> it.file.chatId().equals(chatId))
              .forEach(this::abortTransferOf);
          downloads.values().removeIf(it -> it.file.chatId().equals(chatId));
          background.execute(() -> cache.deleteChat(chatId));
        });
  }

  private Download find(RemoteFile file) {
    Download download = downloads.computeIfAbsent(cache.pathOf(file), _ -> new Download(file));
    if (download.file.folder().isEmpty() && !file.folder().isEmpty()) {
      download.file = file;
      download.problem = "";
    }
    return download;
  }

  private void request(Download download) {
    download.requested = true;
    download.problem = "";
    download.failures = 0;
    lookUp(download);
  }

  /** The cache may have dropped the file since it was last seen. */
  private void lookUp(Download download) {
    RemoteFile file = download.file;
    background.execute(
        () -> {
          OptionalLong size = cache.use(file);
          change(
              () -> {
                download.lookedUp = true;
                if (size.isPresent()) {
                  download.size = size;
                  finish(download);
                } else if (download.copy.isPresent()) {
                  download.copy = Optional.empty();
                  download.received = 0;
                }
              });
        });
  }

  /** Makes a change on the loop, and then decides what happens next. */
  private void change(Runnable change) {
    loop.execute(
        () -> {
          change.run();
          startNext();
          downloads.values().removeIf(it -> it.watchers <= 0 && it.isDisposable());
          downloads.values().forEach(it -> it.publish(socket != 0, saveData));
        });
  }

  private void startNext() {
    if (transfer != null || resting || socket == 0) {
      return;
    }
    Optional<Download> next =
        downloads.values().stream()
            .filter(it -> it.needsContent(saveData) || it.needsSize(saveData))
            .min(
                Comparator.comparingInt((Download it) -> it.failures)
                    .thenComparingLong(Download::remaining));
    if (next.isPresent() && isSending.getAsBoolean() && yields++ < MAX_YIELDS) {
      rest(YIELD_INTERVAL);
    } else {
      yields = 0;
      next.ifPresent(this::start);
    }
  }

  private void rest(Duration time) {
    resting = true;
    loop.schedule(time, () -> change(() -> resting = false));
  }

  private void start(Download download) {
    long number = ++transferNumber;
    Consumer<Runnable> ifCurrent =
        report ->
            change(
                () -> {
                  if (number == transferNumber) {
                    report.run();
                  }
                });
    var request =
        new ChunkRequest(
            download.file,
            download.received,
            download.needsContent(saveData) ? sizer.size() : 1,
            download.tag);
    Duration startedAt = loop.elapsed();
    FutureTask<Void> task =
        BlockingExecutor.interruptible(
            () -> {
              try {
                ChunkRequest.Result result =
                    request.fetch(
                        source, cache, bytes -> ifCurrent.accept(() -> download.arriving = bytes));
                ifCurrent.accept(() -> onChunk(download, result, loop.elapsed().minus(startedAt)));
              } catch (IOException e) {
                ifCurrent.accept(() -> onFailure(download, e));
              }
            });
    download.inTransfer = true;
    transfer = new Transfer(download, () -> task.cancel(true));
    background.execute(task);
  }

  private void onChunk(Download download, ChunkRequest.Result result, Duration took) {
    endTransfer();
    sizer.record(result.bytes(), took);
    boolean advanced = result.received() > download.received;
    download.received = result.received();
    download.size = OptionalLong.of(result.total());
    download.tag = result.tag();
    if (result.received() == result.total()) {
      finish(download);
    } else if (!advanced && ++download.restarts >= MAX_RESTARTS) {
      fail(download, "This file keeps changing on the gateway.");
    } else {
      download.failures = 0;
    }
  }

  private void onFailure(Download download, IOException failure) {
    endTransfer();
    if (failure instanceof FileRefusedException || ++download.failures >= MAX_FAILURES) {
      fail(download, Errors.message(failure));
    } else {
      rest(RETRY_DELAY);
    }
  }

  private void fail(Download download, String problem) {
    download.problem = problem;
    download.requested = false;
    download.restarts = 0;
    download.saves.forEach(save -> save.done().accept(Optional.of(problem)));
    download.saves.clear();
  }

  private void finish(Download download) {
    Path copy = cache.pathOf(download.file);
    download.copy = Optional.of(copy);
    download.requested = false;
    download.problem = "";
    download.saves.forEach(save -> background.execute(() -> copy(download, copy, save)));
    download.saves.clear();
  }

  /** The saved file is never executable, and a failure leaves any older file of its name whole. */
  private void copy(Download download, Path copy, Download.Save save) {
    try {
      AtomicFiles.replace(save.target(), out -> Files.copy(copy, out));
      change(
          () -> {
            download.savedAs = Optional.of(save.target());
            save.done().accept(Optional.empty());
          });
    } catch (IOException e) {
      change(
          () ->
              save.done()
                  .accept(
                      Optional.of(
                          "Cannot write " + save.target() + ": " + Errors.reason(e) + ".")));
    }
  }

  private void abortTransferOf(Download download) {
    if (transfer != null && transfer.download().equals(download)) {
      abortTransfer();
    }
  }

  private void abortTransfer() {
    if (transfer != null) {
      transfer.work().cancel();
      endTransfer();
    }
  }

  private void endTransfer() {
    if (transfer != null) {
      transfer.download().arriving = 0;
      transfer.download().inTransfer = false;
    }
    transfer = null;
    transferNumber++;
  }
}
