package wakeline.hermes.health;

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
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import wakeline.hermes.health.Sight.Tick;
import wakeline.loop.Clock;

/** A home on this computer. */
record LocalHome(Path folder, Clock clock) implements Home {

  @Override
  public Sight visit() throws IOException {
    enter();
    Map<HomeFile, Read> files = new EnumMap<>(HomeFile.class);
    for (HomeFile file : HomeFile.values()) {
      files.put(file, read(file.path(), HomeFile.MOST_BYTES));
    }
    Records records = Records.of(files);
    Presence presence = LocalProcesses.find(records);
    // A process that cannot be seen, as from a second container, may still answer.
    boolean suspended = presence instanceof Presence.Alive alive && alive.suspended();
    Tick tick =
        records
            .heartbeat()
            .filter(beat -> !suspended && beat.tickSocket().orElse(false))
            .map(beat -> TickSocket.ask(folder, beat))
            .orElse(Tick.NOT_ASKED);
    return new Sight(clock.wall(), records, presence, tick);
  }

  @Override
  public List<String> tail(String name, String search) throws IOException {
    enter();
    String file = Home.logFile(name);
    int most = search.isEmpty() ? HomeFile.MOST_BYTES : SEARCHED_BYTES;
    Read log = read(file, most);
    if (log instanceof Read.Failed failed) {
      throw new IOException(failed.sentence(file));
    }
    String rotated = read(file + ".1", most - log.text().length()).text();
    return Home.newest(rotated + log.text(), search);
  }

  private void enter() throws IOException {
    try {
      if (!Files.readAttributes(folder.resolve("."), BasicFileAttributes.class).isDirectory()) {
        throw Home.missing(folder.toString());
      }
    } catch (AccessDeniedException e) {
      throw Home.closed(folder.toString());
    } catch (FileSystemException e) {
      throw Home.missing(folder.toString());
    }
  }

  /** The end of a file, from the start of a line. */
  private Read read(String relative, int most) {
    Path file = folder.resolve(relative);
    try {
      // Opening a named pipe would block.
      if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
        return Read.Failed.NOT_A_FILE;
      }
      try (SeekableByteChannel channel = Files.newByteChannel(file)) {
        long from = Math.max(0, channel.size() - most);
        byte[] bytes = Channels.newInputStream(channel.position(from)).readNBytes(most);
        String text = new String(bytes, UTF_8);
        return new Read.Text(from == 0 ? text : text.substring(text.indexOf('\n') + 1));
      }
    } catch (NoSuchFileException e) {
      return new Read.Missing();
    } catch (AccessDeniedException e) {
      return Read.Failed.DENIED;
    } catch (IOException e) {
      return new Read.Failed(
          String.valueOf(e instanceof FileSystemException it ? it.getReason() : e.getMessage()));
    }
  }
}
