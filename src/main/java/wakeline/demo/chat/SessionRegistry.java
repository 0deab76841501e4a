package wakeline.demo.chat;

import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import wakeline.demo.ops.DemoConfigFile;
import wakeline.demo.wire.DemoJson;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;

/** Tracks the connected clients and the live sessions, and reaps sessions that have no client. */
public final class SessionRegistry {
  private static final DateTimeFormatter STORED_ID =
      DateTimeFormatter.ofPattern("uuuuMMdd_HHmmss_", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final String epoch = DemoJson.randomHex(32);
  private final Set<Peer> peers = new LinkedHashSet<>();
  private final Map<String, LiveSession> live = new LinkedHashMap<>();
  private final Map<LiveSession, Cancellable> reapers = new HashMap<>();

  private final Loop loop;
  private final DemoChatStore chats;
  private final Duration grace;
  private final boolean sparesRunningTurns;
  private final boolean autoContinue;

  public SessionRegistry(Loop loop, DemoChatStore chats, DemoConfigFile config) {
    this.loop = loop;
    this.chats = chats;
    JsonNode settings = config.effective();
    grace =
        Duration.ofMillis(
            (int) (1000 * settings.at("/dashboard/ws_orphan_reap_grace_s").asDouble(20)));
    // A scripted turn is never idle, so only a limit of zero can end one.
    sparesRunningTurns = settings.at("/dashboard/ws_orphan_activity_stale_s").asDouble(600) > 0;
    autoContinue = settings.at("/desktop/auto_continue/enabled").asBoolean(true);
  }

  /** Returns the id of this process's numbering of events. */
  String epoch() {
    return epoch;
  }

  public Stream<LiveSession> all() {
    return List.copyOf(live.values()).stream();
  }

  Optional<LiveSession> byLiveId(String id) {
    return Optional.ofNullable(live.get(id));
  }

  Optional<LiveSession> byStoredId(String id) {
    return all().filter(session -> session.chat().id.equals(id)).findAny();
  }

  void connected(Peer peer) {
    peers.add(peer);
    ObjectNode payload =
        object("skin", object(), "change_events", true, "heartbeat", true, "replay_epoch", epoch);
    peer.send(DemoJson.event(object("type", "gateway.ready", "payload", payload)));
  }

  void disconnected(Peer peer) {
    peers.remove(peer);
    for (LiveSession session : all().toList()) {
      if (session.subscribers().remove(peer)
          && session.subscribers().isEmpty()
          && grace.isPositive()) {
        reapLater(session);
      }
    }
  }

  /** Creates a chat, which is not stored until its first prompt. */
  DemoChat newChat() {
    var chat = new DemoChat();
    chat.id = STORED_ID.format(loop.wall()) + DemoJson.randomHex(6);
    chat.startedAt = DemoJson.now(loop);
    return chat;
  }

  LiveSession open(DemoChat chat) {
    var session = new LiveSession(loop, chats, chat, this::listChanged);
    live.put(session.id(), session);

    loop.execute(() -> session.emit("session.info", session.info()));
    return session;
  }

  Optional<ObjectNode> continueCutOffTurn(LiveSession session) {
    return autoContinue ? session.continueCutOffTurn() : Optional.empty();
  }

  /** Adds a subscriber. It does not displace the others. */
  LiveSession attach(LiveSession session, Peer peer) {
    session.subscribers().add(peer);
    cancelReaping(session);
    return session;
  }

  void close(LiveSession session) {
    session.interrupt();
    session.subscribers().clear();
    cancelReaping(session);

    live.remove(session.id());
    listChanged();
  }

  public void closeAll() {
    all().forEach(this::close);
  }

  void listChanged() {
    loop.execute(() -> broadcast("sessions.changed", object()));
  }

  private void reapLater(LiveSession session) {
    reapers.put(session, loop.schedule(grace, () -> reap(session)));
  }

  private void reap(LiveSession session) {
    if (session.running().isPresent() && sparesRunningTurns) {
      reapLater(session);
      return;
    }
    close(session);
    broadcast(
        "session.reclaimed",
        object("session_id", session.id())
            .put("stored_session_id", session.chat().id)
            .put("reason", "ws_orphan_reap"));
  }

  private void cancelReaping(LiveSession session) {
    Objects.requireNonNullElse(reapers.remove(session), Cancellable.NONE).cancel();
  }

  private void broadcast(String type, ObjectNode payload) {
    ObjectNode frame = DemoJson.event(object("type", type, "session_id", "", "payload", payload));
    List.copyOf(peers).forEach(peer -> peer.send(frame));
  }
}
