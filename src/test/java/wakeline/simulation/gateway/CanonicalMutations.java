package wakeline.simulation.gateway;

import static wakeline.simulation.gateway.SimulatedJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import wakeline.simulation.gateway.CanonicalProcess.Refusal;

/** {@code session.mutate}, after {@code gateway/session_mutations.py} and its store. */
public record CanonicalMutations(SimulatedGateway gateway, CanonicalSession session) {
  private static final Map<String, String> PAYLOADS =
      Map.of(
          "rename",
          "title",
          "delete",
          "",
          "archive",
          "archived",
          "model",
          "model provider? confirm?",
          "rewind",
          "target_message_id",
          "branch",
          "title? through_message_id?",
          "compress",
          "focus?");

  public Object mutate(JsonNode params) {
    StoredChat chat = session.chat();
    String operation = params.get("operation").asText();
    JsonNode payload = params.get("payload");
    boolean metadata = operation.equals("rename") || operation.equals("archive");
    if (!PAYLOADS.containsKey(operation)
        || !ParameterSets.problemsWith(PAYLOADS.get(operation), payload).isEmpty()
        || !(metadata || params.has("expected_generation"))) {
      gateway.onBadCall.accept(params);
      return new Refusal("invalid_params");
    }
    if (params.get("expected_revision").asLong() != chat.revision) {
      return new Refusal("revision_conflict");
    }
    if (!metadata && params.get("expected_generation").asLong() != chat.generation) {
      return new Refusal("stale_generation");
    }
    ObjectNode result = object().put("session_id", chat.id()).put("operation", operation);
    if (!metadata && session.isBusy()) {
      return operation.equals("model")
          ? result.put("status", "deferred").set("model", payload.get("model"))
          : new Refusal("session_busy");
    }
    switch (operation) {
      case "rename" -> result.set("title", payload.get("title"));
      case "archive" -> chat.archived = payload.get("archived").asBoolean();
      case "delete" -> gateway.chats.remove(chat);
      case "model" -> {
        chat.model = payload.get("model").asText();
        result.put("model", chat.model);
      }
      case "branch" -> {
        return result.put("branched_session_id", gateway.branch(chat).id());
      }
      case "rewind" -> {
        int row =
            chat.rows.stream()
                .map(StoredChat.Row::id)
                .toList()
                .indexOf(payload.get("target_message_id").asLong());
        if (row < 0 || !chat.rows.get(row).role().equals("user")) {
          return new Refusal("invalid_params");
        }
        result.putObject("target_message").put("content", chat.rows.get(row).text());
        result.put("rewound_count", removeFrom(row));
      }
      default -> {
        if (payload.path("focus").asText().equals("--preview")) {
          result.put("status", "preview").putArray("lines").add("Preview").add("No change made.");
          return result;
        }
        String headline = "Compressed: " + chat.rows.size() + " → 1 messages";
        gateway.store(chat, "user", "A summary.", "summary");
        chat.generation++;
        result.putObject("summary").put("headline", headline).put("token_line", "~9 tokens");
      }
    }
    session.emit("session.updated", result.put("revision", ++chat.revision));
    return result;
  }

  private int removeFrom(int row) {
    StoredChat chat = session.chat();
    List<StoredChat.Row> removed = chat.rows.subList(row, chat.rows.size());
    int count = removed.size();
    removed.clear();
    chat.generation++;
    return count;
  }
}
