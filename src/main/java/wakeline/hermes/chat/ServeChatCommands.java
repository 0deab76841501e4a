package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.LanguageModel;
import wakeline.chat.model.SlashCommand;
import wakeline.chat.port.ChatCommands;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.hermes.wire.HermesJson;
import wakeline.link.CallResult;

/**
 * The controls of one chat on {@code hermes serve}.
 *
 * @param onModelChanged hears the model's new name, which no event tells of a chat that has no
 *     agent yet
 */
record ServeChatCommands(
    HermesChatGateway gateway, SessionClient session, Consumer<String> onModelChanged)
    implements ChatCommands {
  private static final String YES = "yes";

  @Override
  public void rename(String title, Consumer<CallResult<String>> callback) {
    session.ask(
        "session.title",
        session.params().put("title", title),
        reply -> HermesJson.text(reply, "title"),
        callback);
  }

  /** Hermes refuses to delete a chat that it has in memory. */
  @Override
  public void delete(ChatIds ids, Consumer<CallResult<Boolean>> callback) {
    gateway
        .link()
        .call("session.close", HermesJson.session(ids.live()), _ -> deleteStored(ids, callback));
  }

  private void deleteStored(ChatIds ids, Consumer<CallResult<Boolean>> callback) {
    if (gateway.profile() instanceof ChatProfile.Named profile) {
      profile.delete(ids.stored(), callback);
      return;
    }
    gateway
        .link()
        .call(
            "session.delete",
            HermesJson.session(ids.stored()),
            result ->
                callback.accept(
                    result instanceof CallResult.Rejected<?> rejected
                            && rejected.code() == ErrorCodes.NOT_STORED
                        ? new CallResult.Ok<>(false)
                        : SessionClient.explain(result).map(_ -> true)));
  }

  @Override
  public void models(Consumer<CallResult<List<LanguageModel>>> callback) {
    session.ask("model.options", session.params(), ServeChatCommands::modelsIn, callback);
  }

  static List<LanguageModel> modelsIn(JsonNode options) {
    return options
        .path("providers")
        .valueStream()
        .filter(provider -> provider.path("authenticated").asBoolean(true))
        .sorted(Comparator.comparing(provider -> !provider.path("is_current").booleanValue()))
        .flatMap(
            provider ->
                provider
                    .path("models")
                    .valueStream()
                    .map(
                        id ->
                            new LanguageModel(
                                id.asText(),
                                key(provider),
                                HermesJson.text(provider, "name", "slug"))))
        .filter(LanguageModel::isWellFormed)
        .toList();
  }

  /** Hermes 0.19 lists a chat's own endpoint as "custom", and then may not know that name. */
  private static String key(JsonNode provider) {
    String slug = HermesJson.text(provider, "slug");
    return slug.equals("custom") && provider.path("is_current").booleanValue() ? "" : slug;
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
    session.ask("config.set", params, this::change, callback);
  }

  private LanguageModel.Change change(JsonNode reply) {
    if (reply.path("confirm_required").booleanValue()) {
      return new LanguageModel.NeedsConsent(
          HermesJson.text(reply, "confirm_message", "warning"), YES);
    }
    onModelChanged.accept(HermesJson.text(reply, "value"));
    return new LanguageModel.Changed(
        HermesJson.text(reply, "value"), HermesJson.text(reply, "warning"));
  }

  @Override
  public void commands(Consumer<CallResult<List<SlashCommand>>> callback) {
    new SlashCommandRunner(session).catalog(callback);
  }

  @Override
  public void run(SlashCommand.Line line, Consumer<CallResult<SlashCommand.Result>> callback) {
    new SlashCommandRunner(session).run(line, callback);
  }

  @Override
  public void steer(String text, Consumer<CallResult<Boolean>> callback) {
    session.ask(
        "session.steer", session.params().put("text", text), ServeChatCommands::steered, callback);
  }

  static boolean steered(JsonNode reply) {
    return !HermesJson.text(reply, "status").equals("rejected");
  }

  @Override
  public boolean keepsLateSteering() {
    return !(gateway.dialect() instanceof Dialect.Old);
  }
}
