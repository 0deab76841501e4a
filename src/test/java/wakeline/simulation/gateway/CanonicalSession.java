package wakeline.simulation.gateway;

import static wakeline.simulation.gateway.SimulatedJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import wakeline.chat.model.TurnEnding;
import wakeline.loop.Loop;
import wakeline.simulation.SimulatedSocket;
import wakeline.simulation.gateway.Admission.Status;
import wakeline.simulation.gateway.CanonicalProcess.Refusal;

/** A chat in the canonical gateway, which runs its admissions one by one, watched or not. */
public final class CanonicalSession implements AgentSession {
  static final String DISCARDED = "This turn did not finish.";

  public final CanonicalStream stream;
  private final SimulatedGateway gateway;
  private final Loop loop;
  private final StoredChat chat;
  private final Set<String> openRequests = new HashSet<>();
  private Admission running;

  /** Null for a moment after a claim, until the prompt has been stored. */
  private SimulatedAgent agent;

  private boolean stopLatched;

  CanonicalSession(SimulatedGateway gateway, Loop loop, StoredChat chat) {
    this.gateway = gateway;
    this.loop = loop;
    this.chat = chat;
    this.stream = new CanonicalStream(gateway, loop, chat.id());
    drain();
  }

  @Override
  public StoredChat chat() {
    return chat;
  }

  boolean isBusy() {
    return chat.admissions.stream()
        .anyMatch(it -> it.status == Status.QUEUED || it.status == Status.STARTED);
  }

  String status() {
    return agent != null && agent.request().isPresent()
        ? "waiting"
        : running != null ? "working" : "idle";
  }

  ObjectNode attach(SimulatedSocket socket, JsonNode params) {
    ObjectNode snapshot = state().put("session_id", chat.id());
    snapshot.put("revision", chat.revision).put("execution_generation", chat.generation);
    snapshot.putObject("info").put("model", chat.model);
    stream.join(socket, snapshot);
    if (!params.path("omit_messages").asBoolean()) {
      snapshot.set("messages", HistoryFormats.inSnapshot(chat.rows));
    }
    ArrayNode prompts = snapshot.putArray("prompts");
    Optional.ofNullable(agent)
        .flatMap(SimulatedAgent::request)
        .ifPresent(it -> prompts.add(it.get("params")));
    return snapshot;
  }

  /** Puts a server request to every attached client. */
  public void ask(String id, String method, ObjectNode params) {
    openRequests.add(id);
    params.put("session_id", chat.id());
    stream.send(SimulatedJson.envelope().put("id", id).put("method", method).set("params", params));
  }

  public boolean isOpen(String requestId) {
    return openRequests.contains(requestId);
  }

  /** Any response of an attached client, even an error, ends the request for all of them. */
  void settle(SimulatedSocket socket, JsonNode response) {
    String id = response.path("id").asText();
    if (stream.has(socket) && openRequests.remove(id)) {
      emit("request.cancel", object().put("id", id).put("reason", "resolved"));
    }
  }

  public Object submit(JsonNode frame) {
    var admission = new Admission(gateway.newName("admission"), frame);
    Optional<Admission> earlier =
        chat.admissions.stream()
            .filter(it -> it.submissionId.equals(admission.submissionId))
            .findFirst();
    if (earlier.isPresent()) {
      JsonNode first = earlier.get().run.submits.getFirst();
      if (!first.get("params").equals(frame.get("params"))) {
        gateway.onBadCall.accept(frame);
        return new Refusal("admission_conflict");
      }
    } else {
      chat.admissions.add(admission);
      gateway.onAdmit.accept(frame);
      drain();
    }
    publishQueue();
    return earlier.orElse(admission).receipt();
  }

  Object interrupt(long generation) {
    if (generation != chat.generation) {
      return new Refusal("stale_generation");
    }
    if (agent != null) {
      agent.interrupt();
    } else {
      stopLatched = running != null;
    }
    return object().put("execution_generation", generation);
  }

  public Object cancel(Admission admission) {
    if (admission.status == Status.UNKNOWN) {
      return new Refusal("unknown_execution");
    }
    if (admission.status == Status.STARTED) {
      interrupt(admission.generation);
    } else if (admission.status == Status.QUEUED) {
      admission.status = Status.TERMINAL;
      admission.run.ending = TurnEnding.STOPPED;
      admission.run.cancelled = true;
      chat.runs.add(admission.run);
      publishQueue();
      stream.emit("message.complete", object().put("outcome", "cancelled"), admission);
    }
    return admission.receipt();
  }

  Object resolve(Admission admission, long generation) {
    if (admission.status != Status.UNKNOWN || admission.generation != generation) {
      return new Refusal("stale_generation");
    }
    gateway.onResolve.accept(admission.run.submits.getFirst());
    admission.status = Status.TERMINAL;
    if (admission.storedAt > 0) {
      gateway.store(chat, "assistant", DISCARDED, "failed_turn");
    }
    publishQueue();
    drain();
    return admission.receipt();
  }

  Object respond(SimulatedSocket socket, JsonNode params) {
    if (!stream.has(socket)) {
      return new Refusal("permission_denied");
    }
    if (running == null || running.generation != params.get("execution_generation").asLong()) {
      return new Refusal("stale_generation");
    }
    Optional<JsonNode> request = Optional.ofNullable(agent).flatMap(SimulatedAgent::request);
    if (request.isEmpty() || !agent.answer(socket, params.get("prompt_id").asText(), params)) {
      return object().put("status", "already_resolved");
    }
    withdraw((ObjectNode) request.get(), "resolved");
    return object().put("status", "resolved");
  }

  /** A turn that had begun is never run again, and holds the queue until it is let go. */
  void die() {
    if (running != null) {
      running.status = Status.UNKNOWN;
      running.run.ending = TurnEnding.CUT_OFF;
    }
  }

  @Override
  public void emit(String type, ObjectNode payload) {
    stream.emit(type, payload, running);
  }

  @Override
  public ObjectNode raise(String method, String subject) {
    String id = gateway.newName("prompt");
    ObjectNode prompt =
        object()
            .put("kind", method)
            .put("prompt_id", id)
            .put("execution_generation", running.generation)
            .put(method.equals("approval") ? "command" : "question", subject);
    ArrayNode choices = prompt.putArray("choices");
    if (method.equals("approval")) {
      choices.add("once").add("deny");
    }
    emit(method + ".request", prompt);
    return object().put("id", id).put("method", method).set("params", prompt);
  }

  @Override
  public void withdraw(ObjectNode request, String reason) {
    emit(
        request.get("method").asText() + ".settled",
        object()
            .put("prompt_id", request.get("id").asText())
            .put("execution_generation", running.generation));
  }

  @Override
  public void end(TurnRecord run, ObjectNode completion) {
    loop.schedule(
        gateway.moment(),
        () -> {
          running.status = Status.TERMINAL;
          emit("message.complete", completion);
          running = null;
          agent = null;
          publishQueue();
          drain();
        });
  }

  private void drain() {
    loop.schedule(
        gateway.moment(),
        () ->
            chat.admissions.stream()
                .filter(it -> it.status != Status.TERMINAL)
                .findFirst()
                .filter(it -> it.status == Status.QUEUED)
                .ifPresent(this::claim));
  }

  private void claim(Admission admission) {
    running = admission;
    admission.status = Status.STARTED;
    admission.generation = ++chat.generation;
    stopLatched = false;
    chat.runs.add(admission.run);
    chat.openCall = null;
    emit("message.start", object());
    publishQueue();
    loop.schedule(
        gateway.moment(),
        () -> {
          admission.storedAt = gateway.store(chat, "user", admission.run.prompt, "").time();
          agent = new SimulatedAgent(gateway, loop, this, admission.run);
          agent.start();
          if (stopLatched) {
            agent.interrupt();
          }
        });
  }

  public void announceTitle(String title) {
    emit("session.info", object().put("title", title));
  }

  private void publishQueue() {
    emit("session.info", state());
  }

  private ObjectNode state() {
    ObjectNode state = object().put("stored_session_id", chat.id()).put("running", running != null);
    ArrayNode pending = state.putArray("pending");
    chat.admissions.stream()
        .filter(it -> it.status != Status.TERMINAL)
        .map(it -> it.receipt().put("input_id", it.submissionId).put("text", it.run.prompt))
        .forEach(pending::add);
    return state;
  }
}
