package wakeline.hermes.chat.canonical;

import static wakeline.hermes.chat.common.CallResults.explain;
import static wakeline.hermes.chat.common.CallResults.falseIf;
import static wakeline.hermes.chat.common.CallResults.parsing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.LanguageModel;
import wakeline.chat.model.SlashCommand;
import wakeline.hermes.chat.common.ChatSession;
import wakeline.hermes.chat.common.SessionCommands;
import wakeline.hermes.chat.common.SlashCommandRunner;
import wakeline.hermes.wire.ErrorReasons;
import wakeline.io.Json;
import wakeline.link.CallResult;

/** Implements the chat commands for the canonical listener, where a change is a mutation. */
final class CanonicalChatCommands extends SessionCommands {
  private final SessionMutator mutator;
  private final Optional<Long> runningGeneration;

  CanonicalChatCommands(ChatSession session, Optional<Long> runningGeneration) {
    super(session);
    this.mutator = new SessionMutator(socket, session.id());
    this.runningGeneration = runningGeneration;
  }

  @Override
  public void rename(String title, Consumer<CallResult<String>> callback) {
    mutator.apply("rename", Json.object().put("title", title), parsing(_ -> title, callback));
  }

  @Override
  public void delete(ChatIds ids, Consumer<CallResult<Boolean>> callback) {
    new SessionMutator(socket, ids.stored())
        .apply(
            "delete",
            Json.object(),
            falseIf(ErrorReasons.NOT_FOUND, it -> explain(it).map(_ -> true), callback));
  }

  @Override
  public void useModel(
      LanguageModel model, String consent, Consumer<CallResult<LanguageModel.Change>> callback) {
    ObjectNode payload = Json.object().put("model", model.id());
    if (!model.provider().isEmpty()) {
      payload.put("provider", model.provider());
    }
    if (!consent.isEmpty()) {
      payload.put("confirm", consent);
    }
    mutator.apply("model", payload, parsing(reply -> onModelReply(model, reply), callback));
  }

  private LanguageModel.Change onModelReply(LanguageModel model, JsonNode reply) {
    if (Json.text(reply, "status").equals("confirmation_required")) {
      return new LanguageModel.NeedsConsent(
          Json.text(reply, "confirm_message"), Json.text(reply, "confirm"));
    }
    session.setSettings(session.settings().withModel(model.id(), model.provider()));
    return new LanguageModel.Changed(model.id(), "");
  }

  @Override
  public void useEffort(String effort, Consumer<CallResult<Boolean>> callback) {
    mutator.apply(
        "reasoning",
        Json.object().put("effort", effort),
        parsing(_ -> effortChanged(effort), callback));
  }

  @Override
  public void useFolder(String folder, Consumer<CallResult<Boolean>> callback) {
    mutator.apply(
        "workspace",
        Json.object().put("cwd", folder),
        parsing(reply -> folderChanged(reply, folder), callback));
  }

  /** Hermes reads a lone {@code focus} as the whole argument, options included. */
  private void compress(String argument, Consumer<CallResult<SlashCommand.Result>> callback) {
    ObjectNode payload = argument.isEmpty() ? Json.object() : Json.object().put("focus", argument);
    mutator.apply("compress", payload, parsing(CanonicalChatCommands::compressionReport, callback));
  }

  /** A preview has lines, and anything else has a summary. */
  private static SlashCommand.Result compressionReport(JsonNode reply) {
    String output =
        Stream.concat(
                reply.path("lines").valueStream().map(JsonNode::asText),
                Stream.of("headline", "token_line", "note")
                    .map(field -> Json.text(reply.path("summary"), field)))
            .filter(line -> !line.isEmpty())
            .collect(Collectors.joining("\n"));
    return new SlashCommand.Result(output, "", "");
  }

  @Override
  public void run(SlashCommand.Line line, Consumer<CallResult<SlashCommand.Result>> callback) {
    new SlashCommandRunner(session, Map.of("compress", this::compress)).run(line, callback);
  }

  @Override
  public void steer(String text, Consumer<CallResult<Boolean>> callback) {
    if (runningGeneration.isEmpty()) {
      socket.deferred(callback).accept(new CallResult.Ok<>(false));
      return;
    }
    session.call(
        "session.steer",
        session.params().put("execution_generation", runningGeneration.get()).put("text", text),
        falseIf(ErrorReasons.STALE, it -> explain(it).map(SessionCommands::wasSteered), callback));
  }
}
