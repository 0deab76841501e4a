package wakeline.download;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import wakeline.download.DownloadState.Phase;
import wakeline.loop.Publisher;

/** One file's progress, and who wants it. It is used on the loop only. */
final class Download {
  /** A larger picture loads on a click. */
  private static final long MAX_AUTOMATIC_BYTES = 10 << 20;

  /** A place where the user wants the file. The callback receives the reason if it is not saved. */
  record Save(Path target, Consumer<Optional<String>> done) {}

  final Publisher<DownloadState> state = new Publisher<>(DownloadState.UNKNOWN);
  final List<Save> saves = new ArrayList<>();
  RemoteFile file;
  int watchers;

  /** Whether the user has asked for it, so that it goes on when it is out of view. */
  boolean requested;

  boolean cancelled;
  boolean lookedUp;
  boolean inTransfer;
  long received;

  /** The bytes so far of the chunk that is on its way. */
  long arriving;

  OptionalLong size = OptionalLong.empty();
  String tag = "";

  /** Counts the tries in a row that brought nothing. */
  int failures;

  /** Counts the times that the file has changed under the download. */
  int restarts;

  String problem = "";
  Optional<Path> copy = Optional.empty();
  Optional<Path> savedAs = Optional.empty();

  Download(RemoteFile file) {
    this.file = file;
  }

  boolean needsContent(boolean saveData) {
    return isOpen()
        && (requested
            || (isAutomatic(saveData)
                && file.isPicture()
                && size.orElse(0) <= MAX_AUTOMATIC_BYTES));
  }

  boolean needsSize(boolean saveData) {
    return isOpen() && isAutomatic(saveData) && size.isEmpty();
  }

  /** A new socket may be on a network that works. A refusal, which counts no failure, stands. */
  void forgetFailures() {
    problem = failures > 0 ? "" : problem;
    failures = 0;
  }

  /** Returns whether forgetting the download would lose nothing that the cache lacks. */
  boolean isDisposable() {
    return !requested
        && !cancelled
        && savedAs.isEmpty()
        && saves.isEmpty()
        && (copy.isPresent() || (received == 0 && !inTransfer));
  }

  /** A file of unknown size counts as empty, so that sizes are learned first. */
  long remaining() {
    return size.orElse(0) - received;
  }

  void publish(boolean connected, boolean saveData) {
    state.set(
        new DownloadState(
            phase(connected, saveData),
            Math.min(received + arriving, size.orElse(Long.MAX_VALUE)),
            size,
            copy,
            savedAs,
            problem));
  }

  private boolean isOpen() {
    return lookedUp && copy.isEmpty() && problem.isEmpty();
  }

  private boolean isAutomatic(boolean saveData) {
    return watchers > 0 && !cancelled && !saveData;
  }

  private Phase phase(boolean connected, boolean saveData) {
    if (!lookedUp) {
      return Phase.LOOKING;
    }
    if (!isOpen()) {
      return copy.isPresent() ? Phase.DONE : Phase.FAILED;
    }
    if (!needsContent(saveData)) {
      return Phase.IDLE;
    }
    return connected ? Phase.LOADING : Phase.OFFLINE;
  }
}
