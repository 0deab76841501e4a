package wakeline.simulation.gateway;

import static wakeline.simulation.gateway.SimulatedJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import wakeline.chat.model.TurnEnding;
import wakeline.loop.Loop;
import wakeline.simulation.SimulatedSocket;

/** A chat that is live in the simulated gateway, under an id that dies with it. */
public final class ServeSession implements AgentSession {
  public static final String FAILURE = "The model failed.";
  private static final Duration AGENT_BUILD = Duration.ofMillis(700);

  final String id;
  final StoredChat chat;
  public final ServeStream stream;
  public final List<String> images = new ArrayList<>();
  private final SimulatedGateway gateway;
  private final Loop loop;
  private final List<JsonNode> queued = new ArrayList<>();

  /** A turn is stored, then no longer in flight, then no longer running, a moment apart. */
  private SimulatedAgent inflight;

  private boolean running;
  private double startedAt;
  private double lastActive;
  private int rowsBeforeTurn;
  private TurnRecord failed;

  ServeSession(SimulatedGateway gateway, Loop loop, StoredChat chat) {
    this.gateway = gateway;
    this.loop = loop;
    this.chat = chat;
    this.id = gateway.newName("live");
    this.stream = new ServeStream(gateway, id);
  }

  boolean isRunning() {
    return running;
  }

  /** Subscribes the socket, which on old Hermes takes the events from any other. */
  public void join(SimulatedSocket socket) {
    lastActive = gateway.now();
    stream.join(socket);
  }

  ObjectNode attach(SimulatedSocket socket, JsonNode params) {
    chat.stolen |= gateway.isOld() && socket.isAborted() && inflight != null;
    join(socket);
    ObjectNode snapshot =
        object().put("session_id", id).put("session_key", chat.id()).put("running", running);
    boolean waiting = !gateway.isOld() && inflight != null && inflight.request().isPresent();
    snapshot.put("status", waiting ? "waiting" : running ? "working" : "idle");
    snapshot.put("message_count", chat.rows.size());
    if (gateway.isOld() || !params.path("omit_messages").asBoolean()) {
      snapshot.set("messages", messages());
    }
    if (inflight != null) {
      describe(inflight.run, snapshot).put("streaming", true);
      if (!gateway.isOld()) {
        snapshot.put("turn_started_at", startedAt);
        inflight.request().ifPresent(snapshot.putArray("open_requests")::add);
      }
    } else if (failed != null && !gateway.isOld()) {
      describe(failed, snapshot).put("error", FAILURE);
    }
    if (!queued.isEmpty()) {
      snapshot.putObject("queued").put("user", textOf(queued));
    }
    return snapshot;
  }

  JsonNode messages() {
    int finishedRows =
        chat.unfinished != null && inflight != null ? rowsBeforeTurn : chat.rows.size();
    return HistoryFormats.inSnapshot(chat.rows.subList(0, finishedRows));
  }

  /** Returns the session's row in {@code session.active_list}. */
  JsonNode activeRow() {
    return object()
        .put("id", id)
        .put("session_key", chat.id())
        .put("status", showsWaiting() ? "waiting" : running ? "working" : "idle")
        .put("message_count", chat.rows.size())
        .put("last_active", lastActive + chat.revision);
  }

  /** Old Hermes shows a question as waiting, and an approval as working. */
  private boolean showsWaiting() {
    return inflight != null
        && inflight
            .request()
            .filter(it -> !gateway.isOld() || !it.path("method").asText().equals("approval"))
            .isPresent();
  }

  ObjectNode replay(long lastSeen) {
    ObjectNode replay = stream.since(lastSeen);
    if (inflight != null) {
      inflight.request().ifPresent(replay.putArray("open_requests")::add);
    }
    return replay;
  }

  private static ObjectNode describe(TurnRecord run, ObjectNode snapshot) {
    ObjectNode turn = snapshot.putObject("inflight");
    turn.put("user", run.prompt).put("assistant", run.streamed.toString());
    return run.reruns > 0 ? turn.put("display_kind", "auto_continue") : turn;
  }

  Object undo(int turns) {
    if (running) {
      return new SimulatedError(4009, "session busy");
    }
    IntStream.range(0, turns).forEach(_ -> chat.undo());
    return object().put("type", "prefill");
  }

  Object submit(SimulatedSocket socket, JsonNode frame) {
    join(socket);
    if (frame.path("params").has("truncate_before_row_id")) {
      int row =
          chat.rows.stream()
              .map(StoredChat.Row::id)
              .toList()
              .indexOf(frame.at("/params/truncate_before_row_id").asLong());
      if (running || row < 0) {
        return running
            ? new SimulatedError(4009, "session busy")
            : new SimulatedError(4018, "target user message is no longer in session history");
      }
      chat.rows.subList(row, chat.rows.size()).clear();
    }
    if (!gateway.chats.contains(chat)) {
      gateway.chats.add(chat);
    }
    gateway.onAdmit.accept(frame);
    gateway.imagesTaken.add(List.copyOf(images));
    images.clear();
    if (!running) {
      begin(new TurnRecord(textOf(List.of(frame)), List.of(frame), 0));
      return object().put("status", "streaming");
    }
    queued.add(frame);
    if (!frame.at("/params/queued").asBoolean() && inflight != null) {
      inflight.interrupt();
    }
    return object().put("status", "queued");
  }

  JsonNode interrupt() {
    gateway.droppedByStop.addAll(queued);
    queued.clear();
    if (inflight != null) {
      inflight.interrupt();
    }
    return object().put("status", "interrupted");
  }

  boolean answer(SimulatedSocket socket, String requestId, JsonNode answer) {
    return inflight != null && inflight.answer(socket, requestId, answer);
  }

  /** Compression gives the chat a new stored id. The old one leads to it from then on. */
  public void move() {
    chat.ids.add(gateway.newName("stored"));
    stream.emit("session.info", object().put("stored_session_id", chat.id()));
  }

  boolean rerunCutOffTurn() {
    TurnRecord cut = chat.unfinished;
    if (cut == null || gateway.isOld() || !gateway.rerunsAfterCrash || cut.reruns == 2) {
      return false;
    }
    loop.schedule(
        AGENT_BUILD,
        () -> {
          if (chat.unfinished == cut) {
            begin(new TurnRecord(cut.prompt, cut.submits, cut.reruns + 1));
          }
        });
    return true;
  }

  void die() {
    if (inflight != null && inflight.run.ending == null) {
      inflight.run.ending = TurnEnding.CUT_OFF;
      inflight.run.diedInTool = chat.openCall != null;
    }
  }

  @Override
  public StoredChat chat() {
    return chat;
  }

  @Override
  public void emit(String type, ObjectNode payload) {
    stream.emit(type, payload);
  }

  @Override
  public ObjectNode raise(String method, String subject) {
    boolean approval = method.equals("approval");
    String requestId = approval && gateway.isOld() ? method : gateway.newName("srq");
    ObjectNode params =
        object().put("session_id", id).put(approval ? "command" : "question", subject);
    if (approval) {
      params.put("description", "recursive delete");
    } else {
      params.putArray("choices").add("red").add("blue");
    }
    if (approval && !gateway.isOld()) {
      params.put("request_id", requestId).putArray("choices").add("once").add("deny");
    }
    ObjectNode request =
        SimulatedJson.envelope().put("id", requestId).put("method", method).set("params", params);
    if (gateway.isOld()) {
      emit(method + ".request", approval ? params : params.put("request_id", requestId));
    } else {
      stream.send(request);
    }
    return request;
  }

  @Override
  public void withdraw(ObjectNode request, String reason) {
    if (!gateway.isOld()) {
      emit("request.cancel", request.deepCopy().retain("id", "method").put("reason", reason));
    }
  }

  private void begin(TurnRecord run) {
    running = true;
    failed = null;
    startedAt = gateway.now();
    rowsBeforeTurn = chat.rows.size();
    chat.runs.add(run);
    chat.unfinished = run;
    chat.openCall = null;
    gateway.store(chat, "user", run.prompt, run.reruns > 0 ? "auto_continue" : "");
    inflight = new SimulatedAgent(gateway, loop, this, run);
    emit("message.start", object());
    inflight.start();
  }

  @Override
  public void end(TurnRecord run, ObjectNode completion) {
    chat.unfinished = null;
    loop.schedule(
        gateway.moment(),
        () -> {
          inflight = null;
          failed = run.ending == TurnEnding.FAILED ? run : null;
          stream.emit("message.complete", completion);
          loop.schedule(gateway.moment(), this::rest);
        });
  }

  private void rest() {
    running = false;
    if (!queued.isEmpty()) {
      List<JsonNode> joined = List.copyOf(queued);
      queued.clear();
      begin(new TurnRecord(textOf(joined), joined, 0));
    }
  }

  private static String textOf(List<JsonNode> submits) {
    return submits.stream()
        .map(it -> it.at("/params/text").asText())
        .collect(Collectors.joining("\n\n"));
  }
}
