package wakeline.download;

import java.io.IOException;
import java.util.function.LongConsumer;
import wakeline.io.Errors;

/**
 * Fetches one chunk into the cache, on a background thread.
 *
 * @param tag of the version that the bytes before the offset came from
 */
record ChunkRequest(RemoteFile file, long offset, int length, String tag) {
  /** This is also Hermes's own limit. */
  private static final long MAX_FILE_BYTES = 100 << 20;

  /**
   * How far the file has come.
   *
   * @param received zero if the download must start over
   * @param bytes the size of this chunk
   */
  record Result(long received, long total, String tag, int bytes) {}

  Result fetch(FileSource source, FileCache cache, LongConsumer onBytes) throws IOException {
    FileSource.Chunk chunk = source.read(file.absolutePath(), offset, length, onBytes);
    if (chunk.total() > MAX_FILE_BYTES) {
      throw new FileRefusedException(FileRefusedException.TOO_LARGE);
    }
    int bytes = chunk.bytes().remaining();
    // Parts of two versions must never be joined.
    boolean fits =
        chunk.offset() + bytes <= chunk.total()
            && (chunk.offset() == 0 || (chunk.offset() == offset && chunk.tag().equals(tag)));
    try {
      return new Result(
          fits && cache.append(file, chunk) ? chunk.offset() + bytes : 0,
          chunk.total(),
          chunk.tag(),
          bytes);
    } catch (IOException e) {
      throw new FileRefusedException(
          "This computer cannot keep the file: " + Errors.reason(e) + ".");
    }
  }
}
