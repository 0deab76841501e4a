package wakeline.demo.chat;

import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Collectors;
import wakeline.demo.wire.DemoJson;
import wakeline.demo.wire.RefusalException;

/** Answers the calls for models and slash commands, with Hermes's results and error codes. */
record CommandMethods(SessionMethods chat) {
  private static final String COSTLY = "scripted-costly";
  private static final List<String> MODELS = List.of(DemoJson.MODEL, "scripted-small", COSTLY);
  private static final List<List<String>> COMMANDS =
      List.of(
          List.of("/help", "Show the available commands"),
          List.of("/status", "Show this chat's model and size"),
          List.of("/compress", "Summarize the earlier messages"),
          List.of("/queue", "Queue a prompt for the next turn"),
          List.of("/count", "A skill that counts to a number"));

  ObjectNode models(RpcCall call) {
    String current = call.flag("session_id") ? chat.live(call).chat().model : DemoJson.MODEL;
    ObjectNode provider =
        object("slug", "demo", "name", "Demo", "models", MODELS, "is_current", true);
    return object("model", current, "provider", "demo", "providers", List.of(provider));
  }

  /** Hermes sets only a short list of keys this way, and the demo has two of those. */
  ObjectNode setConfig(RpcCall call) {
    if (call.text("key").equals("reasoning")) {
      chat.live(call).effort = call.text("value");
      return object("key", "reasoning", "value", call.text("value"));
    }
    if (!call.text("key").equals("model")) {
      throw new RefusalException(4002, "unknown config key: " + call.text("key"));
    }
    LiveSession session = chat.live(call);
    List<String> words = List.of(call.text("value").split(" ", -1));
    String model = words.getFirst();
    if (!words.contains("--session")) {
      throw new RefusalException(5001, "the demo switches models only with --session");
    }
    if (!MODELS.contains(model)) {
      throw new RefusalException(
          5001, "Model `" + model + "` was not found in this provider's listing.");
    }
    ObjectNode reply = object("key", "model", "value", model, "warning", "", "scope", "session");
    if (model.equals(COSTLY) && !call.flag("confirm_expensive_model")) {
      return reply
          .put("confirm_required", true)
          .put("confirm_message", "A real model like this one would cost far more than most.");
    }
    session.chat().model = model;
    session.emit("session.info", session.info());
    return reply.put("confirm_required", false);
  }

  /** The demo runs nothing, so any absolute path will do. */
  ObjectNode setFolder(RpcCall call) {
    if (!call.text("cwd").matches("[/~].*")) {
      throw new RefusalException(4017, "working directory does not exist: " + call.text("cwd"));
    }
    chat.live(call).folder = call.text("cwd");
    return chat.live(call).info();
  }

  static ObjectNode catalog() {
    return object("pairs", COMMANDS, "canon", object("/q", "/queue"), "sub", object());
  }

  ObjectNode exec(RpcCall call) {
    DemoChat stored = chat.live(call).chat();
    String[] words = call.text("command").strip().replaceFirst("^/", "").split("\\s+", 2);
    return switch (words[0]) {
      case "" -> throw new RefusalException(4004, "empty command");
      case "count" ->
          throw new RefusalException(4018, "skill command: use command.dispatch for /count");
      case "queue", "q" -> directive(words[0], words.length > 1 ? words[1] : "");
      case "help" ->
          object(
              "output",
              COMMANDS.stream()
                  .map(it -> "%-8s %s".formatted(it.getFirst(), it.getLast()))
                  .collect(Collectors.joining("\n")));
      case "compress" ->
          object(
              "output",
              "The demo has no model that could write a summary, so nothing was compressed.");
      case "status" ->
          object("output", "Model: " + stored.model + "\nMessages: " + stored.rows.size());
      default -> object("output", "Unknown command: /" + words[0]);
    };
  }

  ObjectNode dispatch(RpcCall call) {
    return directive(call.text("name"), call.text("arg"));
  }

  private static ObjectNode directive(String name, String argument) {
    return switch (name) {
      case "queue", "q" -> {
        if (argument.isBlank()) {
          throw new RefusalException(4004, "usage: /queue <prompt>");
        }
        yield object("type", "send", "message", argument);
      }
      case "count" ->
          object("type", "skill", "name", name)
              .put("message", "Count to " + (argument.isBlank() ? "20" : argument));
      default ->
          throw new RefusalException(4018, "not a quick/plugin/bundle/skill command: " + name);
    };
  }
}
