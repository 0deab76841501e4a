package wakeline.demo.chat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Numbers one live session's events, and keeps the newest for a client that missed some. */
final class ReplayBuffer {
  private static final int MAX_EVENTS = 512;
  private static final int MAX_BYTES = 4 << 20;

  private record Entry(long seq, ObjectNode event, int bytes) {}

  private final Deque<Entry> entries = new ArrayDeque<>();
  private long latest;
  private long bytes;

  /** Gives the event its {@code seq} and keeps it. */
  void add(ObjectNode event) {
    var entry = new Entry(++latest, event, event.toString().getBytes(UTF_8).length);
    event.put("seq", latest);
    entries.add(entry);
    bytes += entry.bytes();
    while (entries.size() > MAX_EVENTS || bytes > MAX_BYTES) {
      bytes -= entries.remove().bytes();
    }
  }

  /** Returns the kept events after {@code lastSeen}, and whether any have been evicted. */
  ObjectNode since(long lastSeen) {
    List<ObjectNode> events =
        entries.stream().filter(entry -> entry.seq() > lastSeen).map(Entry::event).toList();
    return object("events", events, "latest_seq", latest)
        .put("truncated", lastSeen < latest - entries.size())
        .put("count", events.size());
  }
}
