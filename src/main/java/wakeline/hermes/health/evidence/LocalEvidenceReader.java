package wakeline.hermes.health.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import wakeline.health.log.LogSource;
import wakeline.hermes.health.evidence.HomeSnapshot.Tick;
import wakeline.io.Errors;
import wakeline.io.UserFacingException;
import wakeline.loop.Clock;

public record LocalEvidenceReader(Path folder, Clock clock) implements EvidenceReader {

  @Override
  public HomeSnapshot snapshot() throws IOException {
    requireFolder();
    HomeRecords records = HomeRecords.read(path -> read(path, HomeFile.MAX_BYTES));
    ProcessPresence presence = LocalProcesses.find(records);
    // A process that cannot be seen, as from a second container, may still answer.
    boolean suspended = presence instanceof ProcessPresence.Alive alive && alive.suspended();
    Tick tick =
        records
            .heartbeat()
            .filter(heartbeat -> !suspended && heartbeat.tickSocket().orElse(false))
            .map(heartbeat -> TickSocket.ask(folder, heartbeat))
            .orElse(Tick.NOT_ASKED);
    return new HomeSnapshot(clock.wall(), records, presence, tick);
  }

  @Override
  public List<String> tail(String name, String search) throws IOException {
    requireFolder();
    String file = EvidenceReader.logFile(name);
    int maxBytes = search.isEmpty() ? HomeFile.MAX_BYTES : SEARCHED_BYTES;
    FileContent log = read(file, maxBytes);
    if (log instanceof FileContent.Failed failed) {
      throw new UserFacingException(failed.message(file));
    }
    String rotated = read(file + ".1", maxBytes - log.text().length()).text();
    return LogSource.newest((rotated + log.text()).lines(), search);
  }

  private void requireFolder() throws IOException {
    try {
      if (!Files.readAttributes(folder.resolve("."), BasicFileAttributes.class).isDirectory()) {
        throw EvidenceReader.missing(folder.toString());
      }
    } catch (AccessDeniedException e) {
      throw EvidenceReader.denied(folder.toString());
    } catch (FileSystemException e) {
      throw EvidenceReader.missing(folder.toString());
    }
  }

  /** Reads the end of a file, from the start of a line. */
  private FileContent read(String relative, int maxBytes) {
    Path file = folder.resolve(relative);
    try {
      // Opening a named pipe would block.
      if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
        return FileContent.Failed.NOT_A_FILE;
      }
      try (SeekableByteChannel channel = Files.newByteChannel(file)) {
        long from = Math.max(0, channel.size() - maxBytes);
        byte[] bytes = Channels.newInputStream(channel.position(from)).readNBytes(maxBytes);
        String text = new String(bytes, UTF_8);
        return new FileContent.Text(from == 0 ? text : text.substring(text.indexOf('\n') + 1));
      }
    } catch (NoSuchFileException e) {
      return new FileContent.Missing();
    } catch (IOException e) {
      return new FileContent.Failed(Errors.reason(e));
    }
  }
}
