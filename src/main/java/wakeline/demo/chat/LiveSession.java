package wakeline.demo.chat;

import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import wakeline.demo.wire.DemoJson;
import wakeline.loop.Loop;

/** A chat that is open in this process, under an id that ends with the process. */
public final class LiveSession {
  private static final Duration CONTINUE_WITHIN = Duration.ofMinutes(15);
  private static final int CONTINUE_ATTEMPTS = 2;

  String effort = "";
  String folder = "~";

  private final String id = DemoJson.randomHex(8);
  private final ReplayBuffer replay = new ReplayBuffer();
  private final Set<Peer> subscribers = new LinkedHashSet<>();
  private final Map<String, JsonNode> rememberedAnswers = new HashMap<>();
  private final List<String> images = new ArrayList<>();
  private final List<String> steering = new ArrayList<>();
  private final Loop loop;
  private final DemoChatStore chats;
  private final DemoChat chat;
  private final Runnable onListChanged;

  /** Holds the running turn, or the last one if it failed. */
  private @Nullable ScriptedTurn turn;

  private DemoChat.@Nullable Row queued;

  LiveSession(Loop loop, DemoChatStore chats, DemoChat chat, Runnable onListChanged) {
    this.loop = loop;
    this.chats = chats;
    this.chat = chat;
    this.onListChanged = onListChanged;
  }

  String id() {
    return id;
  }

  DemoChat chat() {
    return chat;
  }

  ReplayBuffer replay() {
    return replay;
  }

  Set<Peer> subscribers() {
    return subscribers;
  }

  public Optional<ScriptedTurn> running() {
    return Optional.ofNullable(turn).filter(current -> !current.failed());
  }

  Optional<ServerRequest> request() {
    return running().flatMap(ScriptedTurn::request);
  }

  List<ObjectNode> openRequests() {
    return request().stream().map(ServerRequest::listing).toList();
  }

  /** Returns, by tool, the answers that the user gave for the rest of this session. */
  Map<String, JsonNode> rememberedAnswers() {
    return rememberedAnswers;
  }

  /** Returns the paths of the images that the next prompt takes. */
  List<String> images() {
    return images;
  }

  /**
   * A script ignores steering, so the text runs as the next turn, as unread steering does in
   * Hermes.
   */
  void steer(String text) {
    steering.add(text);
  }

  ObjectNode submit(String text, boolean queue) {
    // A home that cannot be written refuses the prompt here, before anything has changed.
    chats.save(chat);
    ScriptedTurn busy = running().orElse(null);
    if (busy == null) {
      return object("status", "streaming", "user_row_id", begin(text, 0, object()));
    }
    if (!queue) {
      busy.redirect(text);
      return object("status", "redirected");
    }
    if (!text.equals(busy.prompt())) {
      String merged = takeQueued().map(earlier -> earlier + "\n\n" + text).orElse(text);
      store("user", merged, object("display_metadata", object("_queued_prompt", true)));
      queued = chat.rows.getLast();
    }
    return object("status", "queued");
  }

  void interrupt() {
    queued = null;
    steering.clear();
    running().ifPresent(ScriptedTurn::interrupt);
  }

  /** Reruns a turn that a crash cut off, if that was recent and has not been tried too often. */
  Optional<ObjectNode> continueCutOffTurn() {
    DemoChat.OpenTurn cut = chat.openTurn;
    if (cut == null
        || cut.attempts() >= CONTINUE_ATTEMPTS
        || DemoJson.now(loop) - cut.startedAt() > CONTINUE_WITHIN.toSeconds()) {
      return Optional.empty();
    }
    int attempt = cut.attempts() + 1;
    loop.execute(
        () -> {
          if (turn == null) {
            emit("status.update", object("kind", "process", "text", "Resuming interrupted turn…"));
            begin(cut.prompt(), attempt, object("display_kind", "auto_continue"));
          }
        });
    return Optional.of(object("attempt", attempt, "interrupted_at", cut.startedAt()));
  }

  void rename(String title) {
    chat.title = title;
    chats.saveIfPossible(chat);
    onListChanged.run();
  }

  private String status() {
    return request().isPresent() ? "waiting" : running().isPresent() ? "working" : "idle";
  }

  ObjectNode summary() {
    return chat.summary()
        .put("id", id)
        .put("session_key", chat.id)
        .put("model", chat.model)
        .put("status", status())
        .put("current", false)
        .put("last_active", chat.lastActive())
        .without("source");
  }

  ObjectNode info() {
    return object("tools", object(), "skills", object(), "usage", usage())
        .put("model", chat.model)
        .put("provider", "demo")
        .put("reasoning_effort", effort)
        .put("cwd", folder)
        .put("title", chat.title)
        .put("running", running().isPresent())
        .put("stored_session_id", chat.id)
        .put("desktop_contract", 8)
        .put("version", DemoJson.VERSION)
        .put("approval_mode", "manual")
        .put("profile_name", "default");
  }

  ObjectNode snapshot(boolean omitMessages) {
    List<ObjectNode> messages = chat.messages();
    List<ObjectNode> shown = omitMessages ? List.of() : messages;
    ObjectNode snapshot =
        object("info", info(), "messages", shown)
            .put("session_id", id)
            .put("session_key", chat.id)
            .put("message_count", messages.size())
            .put("messages_omitted", omitMessages)
            .put("running", running().isPresent())
            .put("status", status())
            .put("started_at", chat.startedAt);
    if (turn != null) {
      snapshot.set("inflight", turn.inflight());
      if (chat.openTurn != null) {
        snapshot.put("turn_started_at", chat.openTurn.startedAt());
        if (chat.openTurn.attempts() > 0) {
          snapshot.withObjectProperty("inflight").put("display_kind", "auto_continue");
        }
      }
    }
    if (queued != null) {
      snapshot.set("queued", object("user", queued.text()));
    }
    request()
        .ifPresent(
            open -> {
              snapshot.putArray("open_requests").add(open.listing());
              if (open.method().equals("approval")) {
                snapshot.set("pending_approval", open.params().deepCopy().without("session_id"));
              }
            });
    return snapshot;
  }

  void emit(String type, @Nullable ObjectNode payload) {
    ObjectNode event = object("type", type, "session_id", id);
    if (payload != null) {
      event.set("payload", payload);
    }
    replay.add(event);
    send(DemoJson.event(event));
  }

  /** Sends a request, unless no subscriber can answer. With none at all it waits for a resume. */
  boolean ask(ServerRequest request) {
    if (!subscribers.isEmpty() && subscribers.stream().noneMatch(Peer::answersRequests)) {
      return false;
    }
    send(request.listing().put("jsonrpc", "2.0"));
    return true;
  }

  long store(String role, String text, ObjectNode extra) {
    var row = new DemoChat.Row(chats.nextRowId(), role, text, DemoJson.now(loop), extra);
    chat.rows.add(row);
    chats.saveIfPossible(chat);
    return row.id();
  }

  void announceTurn(String prompt) {
    emit("message.start", null);
    if (chat.title.isEmpty()) {
      rename(DemoChat.headline(prompt.replaceAll("(?m)^@file:.*$", "")));
      emit("session.title", object("session_id", chat.id, "title", chat.title));
    }
  }

  void endTurn(ObjectNode completion) {
    turn = turn != null && turn.failed() ? turn : null;
    chat.openTurn = null;
    chats.saveIfPossible(chat);
    emit("message.complete", completion.set("usage", usage()));
    emit("session.info", info());
    onListChanged.run();
    takeQueued().ifPresent(steering::add);
    if (!steering.isEmpty()) {
      String next = String.join("\n\n", steering);
      steering.clear();
      begin(next, 0, object());
    }
  }

  private long begin(String prompt, int attempt, ObjectNode extra) {
    chat.openTurn = new DemoChat.OpenTurn(prompt, DemoJson.now(loop), attempt);
    String note =
        attempt == 0
            ? ""
            : "[System note: Your previous turn was interrupted mid-run. The request was:]\n\n";
    var text = new StringBuilder(note + prompt);
    images.forEach(path -> text.append("\n@image:").append(AttachmentMethods.quoted(path)));
    images.clear();
    long row = store("user", text.toString(), extra);
    turn = new ScriptedTurn(loop, this, prompt, row);
    turn.start();
    return row;
  }

  /** A queued prompt's row is stored at once, and stored anew when it grows or its turn begins. */
  private Optional<String> takeQueued() {
    Optional<DemoChat.Row> row = Optional.ofNullable(queued);
    row.ifPresent(chat.rows::remove);
    queued = null;
    return row.map(DemoChat.Row::text);
  }

  private void send(ObjectNode frame) {
    List.copyOf(subscribers).forEach(peer -> peer.send(frame));
  }

  /** A script uses no tokens. */
  private static ObjectNode usage() {
    return object(
        "model", DemoJson.MODEL, "input", 0, "output", 0, "reasoning", 0, "total", 0, "calls", 0);
  }
}
