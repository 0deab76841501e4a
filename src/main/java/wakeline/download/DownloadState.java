package wakeline.download;

import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * How far a file has come.
 *
 * @param copy the file on this computer, once all of it is there
 * @param savedAs where the user last saved it
 * @param problem why it has failed, or empty
 */
public record DownloadState(
    Phase phase,
    long received,
    OptionalLong size,
    Optional<Path> copy,
    Optional<Path> savedAs,
    String problem) {
  public static final DownloadState UNKNOWN =
      new DownloadState(
          Phase.LOOKING, 0, OptionalLong.empty(), Optional.empty(), Optional.empty(), "");

  /** What is being done about the file. */
  public enum Phase {
    /** This computer's copy is being looked for. */
    LOOKING,
    /** The file is fetched only if the user asks. */
    IDLE,
    /** The file is fetched once the gateway is connected. */
    OFFLINE,
    LOADING,
    DONE,
    FAILED
  }
}
