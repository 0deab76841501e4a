package wakeline.download;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.LongConsumer;

/** The files on one gateway's machine. */
public interface FileSource {
  /**
   * Reads part of a file. It blocks, and an interrupt abandons it.
   *
   * @param onBytes gets the number of this part's bytes so far
   * @throws FileRefusedException if asking again would not help
   */
  Chunk read(String path, long offset, int length, LongConsumer onBytes) throws IOException;

  /**
   * Part of a file. A gateway may send the whole file in place of the part that was asked for.
   *
   * @param tag changes whenever the file does
   */
  record Chunk(long offset, long total, String tag, ByteBuffer bytes) {}
}
