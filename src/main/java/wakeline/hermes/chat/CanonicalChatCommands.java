package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.LanguageModel;
import wakeline.chat.model.SlashCommand;
import wakeline.chat.port.ChatCommands;
import wakeline.hermes.wire.ErrorReasons;
import wakeline.hermes.wire.HermesJson;
import wakeline.link.CallResult;

/**
 * The controls of one chat on the canonical listener, where a change is a mutation that names the
 * revision it applies to.
 *
 * @param execution the generation of the turn that runs, if one does
 * @param onModelChanged hears the model's new name
 */
record CanonicalChatCommands(
    HermesChatGateway gateway,
    SessionClient session,
    Optional<Long> execution,
    Consumer<String> onModelChanged)
    implements ChatCommands {

  @Override
  public void rename(String title, Consumer<CallResult<String>> callback) {
    mutator(session.params())
        .apply(
            "rename",
            HermesJson.object().put("title", title),
            result -> callback.accept(SessionClient.explain(result).map(_ -> title)));
  }

  @Override
  public void delete(ChatIds ids, Consumer<CallResult<Boolean>> callback) {
    mutator(gateway.profile().scope(HermesJson.session(ids.stored())))
        .apply(
            "delete",
            HermesJson.object(),
            result ->
                callback.accept(
                    ErrorReasons.reason(result).equals(ErrorReasons.NOT_FOUND)
                        ? new CallResult.Ok<>(false)
                        : SessionClient.explain(result).map(_ -> true)));
  }

  @Override
  public void models(Consumer<CallResult<List<LanguageModel>>> callback) {
    session.ask("model.options", session.params(), ServeChatCommands::modelsIn, callback);
  }

  @Override
  public void useModel(
      LanguageModel model, String consent, Consumer<CallResult<LanguageModel.Change>> callback) {
    ObjectNode payload = HermesJson.object().put("model", model.id());
    if (!model.provider().isEmpty()) {
      payload.put("provider", model.provider());
    }
    if (!consent.isEmpty()) {
      payload.put("confirm", consent);
    }
    mutator(session.params())
        .apply(
            "model",
            payload,
            result ->
                callback.accept(SessionClient.explain(result).map(reply -> change(model, reply))));
  }

  private LanguageModel.Change change(LanguageModel model, JsonNode reply) {
    if (HermesJson.text(reply, "status").equals("confirmation_required")) {
      return new LanguageModel.NeedsConsent(
          HermesJson.text(reply, "confirm_message"), HermesJson.text(reply, "confirm"));
    }
    onModelChanged.accept(model.id());
    return new LanguageModel.Changed(model.id(), "");
  }

  @Override
  public void commands(Consumer<CallResult<List<SlashCommand>>> callback) {
    new SlashCommandRunner(session).catalog(callback);
  }

  @Override
  public void run(SlashCommand.Line line, Consumer<CallResult<SlashCommand.Result>> callback) {
    var history = new HistoryCommands(session, mutator(session.params()));
    new SlashCommandRunner(session, history.byName()).run(line, callback);
  }

  @Override
  public void steer(String text, Consumer<CallResult<Boolean>> callback) {
    execution.ifPresentOrElse(
        generation ->
            session.call(
                "session.steer",
                session.params().put("execution_generation", generation).put("text", text),
                result ->
                    callback.accept(
                        ErrorReasons.reason(result).equals(ErrorReasons.STALE)
                            ? new CallResult.Ok<>(false)
                            : SessionClient.explain(result).map(ServeChatCommands::steered))),
        () -> gateway.loop().execute(() -> callback.accept(new CallResult.Ok<>(false))));
  }

  @Override
  public boolean keepsLateSteering() {
    return true;
  }

  private SessionMutator mutator(ObjectNode chat) {
    return new SessionMutator(gateway.link(), chat);
  }
}
