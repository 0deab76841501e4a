package wakeline.hermes.chat.serve;

import static wakeline.hermes.chat.common.CallResults.hasCode;
import static wakeline.hermes.chat.common.CallResults.parsing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.LanguageModel;
import wakeline.chat.model.SlashCommand;
import wakeline.hermes.chat.common.CallResults;
import wakeline.hermes.chat.common.ChatSession;
import wakeline.hermes.chat.common.SessionCommands;
import wakeline.hermes.chat.common.SlashCommandRunner;
import wakeline.hermes.wire.Dialect;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.io.Json;
import wakeline.link.CallResult;

/** Implements the chat commands for {@code hermes serve}. */
final class ServeChatCommands extends SessionCommands {
  /** Hermes takes a flag and not a token, so any text that is not empty stands for consent. */
  private static final String CONSENT = "yes";

  private final Optional<ServeRest> namedProfile;

  ServeChatCommands(ChatSession session, Optional<ServeRest> namedProfile) {
    super(session);
    this.namedProfile = namedProfile;
  }

  @Override
  public void rename(String title, Consumer<CallResult<String>> callback) {
    ObjectNode params = session.params().put("title", title);
    session.call("session.title", params, parsing(reply -> Json.text(reply, "title"), callback));
  }

  /** Hermes refuses to delete a chat that it has in memory. */
  @Override
  public void delete(ChatIds ids, Consumer<CallResult<Boolean>> callback) {
    socket.call(
        "session.close",
        HermesProtocol.session(ids.live()),
        _ -> deleteStored(ids.stored(), callback));
  }

  private void deleteStored(String storedId, Consumer<CallResult<Boolean>> callback) {
    if (namedProfile.isPresent()) {
      namedProfile.get().deleteChat(storedId, callback);
      return;
    }
    socket.call(
        "session.delete",
        HermesProtocol.session(storedId),
        result ->
            callback.accept(
                hasCode(result, ErrorCodes.NOT_STORED)
                    ? new CallResult.Ok<>(false)
                    : CallResults.explain(result).map(_ -> true)));
  }

  /** Without {@code --session}, Hermes may write the model into config.yaml for every chat. */
  @Override
  public void useModel(
      LanguageModel model, String consent, Consumer<CallResult<LanguageModel.Change>> callback) {
    String provider = model.provider().isEmpty() ? "" : " --provider " + model.provider();
    ObjectNode params =
        session.params().put("key", "model").put("value", model.id() + provider + " --session");
    if (!consent.isEmpty()) {
      params.put("confirm_expensive_model", true);
    }
    session.call("config.set", params, parsing(reply -> onModelReply(model, reply), callback));
  }

  private LanguageModel.Change onModelReply(LanguageModel model, JsonNode reply) {
    if (reply.path("confirm_required").booleanValue()) {
      return new LanguageModel.NeedsConsent(
          Json.text(reply, "confirm_message", "warning"), CONSENT);
    }
    // No event reports the change in a chat that has no agent yet.
    session.setSettings(session.settings().withModel(Json.text(reply, "value"), model.provider()));
    return new LanguageModel.Changed(session.settings().model(), Json.text(reply, "warning"));
  }

  /**
   * Hermes 0.22 drops an effort that is set while it loads a chat, and lists the chat's processes
   * only once that is over.
   */
  @Override
  public void useEffort(String effort, Consumer<CallResult<Boolean>> callback) {
    if (socket.dialect() == Dialect.OLD) {
      setEffort(effort, callback);
    } else {
      session.call("process.list", session.params(), _ -> setEffort(effort, callback));
    }
  }

  /**
   * Hermes 0.19 writes the effort into config.yaml if the chat is not in its memory. So that is
   * checked first.
   */
  private void setEffort(String effort, Consumer<CallResult<Boolean>> callback) {
    ObjectNode params = session.params().put("key", "reasoning").put("value", effort);
    session.lookUp(
        "session.active_list",
        Json.object(),
        callback,
        list -> {
          if (LiveSessionRow.find(list, session.id()).isPresent()) {
            session.call("config.set", params, parsing(_ -> effortChanged(effort), callback));
          } else {
            callback.accept(
                new CallResult.Failed<>("The gateway has closed this chat. Open it again."));
          }
        });
  }

  @Override
  public void useFolder(String folder, Consumer<CallResult<Boolean>> callback) {
    session.call(
        "session.cwd.set",
        session.params().put("cwd", folder),
        parsing(reply -> folderChanged(reply, folder), callback));
  }

  @Override
  public void run(SlashCommand.Line line, Consumer<CallResult<SlashCommand.Result>> callback) {
    new SlashCommandRunner(session, Map.of()).run(line, callback);
  }

  @Override
  public void steer(String text, Consumer<CallResult<Boolean>> callback) {
    ObjectNode params = session.params().put("text", text);
    session.call("session.steer", params, parsing(SessionCommands::wasSteered, callback));
  }
}
