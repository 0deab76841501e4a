package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import wakeline.chat.ChatIds;
import wakeline.chat.Controls;
import wakeline.chat.Model;
import wakeline.chat.SlashCommand;
import wakeline.link.CallResult;

/**
 * The controls of one chat on {@code hermes serve}.
 *
 * @param switched hears the model's new name, which no event tells of a chat that has no agent yet
 */
record HermesControls(HermesChatGateway gateway, SessionCalls session, Consumer<String> switched)
    implements Controls {
  private static final String YES = "yes";

  @Override
  public void rename(String title, Consumer<CallResult<String>> done) {
    session.ask(
        "session.title",
        session.params().put("title", title),
        reply -> Json.text(reply, "title"),
        done);
  }

  /** Hermes refuses to delete a chat that it has in memory. */
  @Override
  public void delete(ChatIds ids, Consumer<CallResult<Boolean>> done) {
    gateway.link().call("session.close", Json.session(ids.live()), _ -> deleteStored(ids, done));
  }

  private void deleteStored(ChatIds ids, Consumer<CallResult<Boolean>> done) {
    if (gateway.profile() instanceof Profile.Named profile) {
      profile.delete(ids.stored(), done);
      return;
    }
    gateway
        .link()
        .call(
            "session.delete",
            Json.session(ids.stored()),
            outcome ->
                done.accept(
                    outcome instanceof CallResult.Rejected<?> no
                            && no.code() == ErrorCodes.NOT_STORED
                        ? new CallResult.Ok<>(false)
                        : SessionCalls.inWords(outcome).map(_ -> true)));
  }

  @Override
  public void models(Consumer<CallResult<List<Model>>> done) {
    session.ask("model.options", session.params(), HermesControls::modelsIn, done);
  }

  static List<Model> modelsIn(JsonNode options) {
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
                            new Model(
                                id.asText(), key(provider), Json.text(provider, "name", "slug"))))
        .filter(Model::isWellFormed)
        .toList();
  }

  /** Hermes 0.19 lists a chat's own endpoint as "custom", and then may not know that name. */
  private static String key(JsonNode provider) {
    String slug = Json.text(provider, "slug");
    return slug.equals("custom") && provider.path("is_current").booleanValue() ? "" : slug;
  }

  /** Without {@code --session}, Hermes may write the model into config.yaml for every chat. */
  @Override
  public void use(Model model, String consent, Consumer<CallResult<Model.Change>> done) {
    String provider = model.provider().isEmpty() ? "" : " --provider " + model.provider();
    ObjectNode params =
        session.params().put("key", "model").put("value", model.id() + provider + " --session");
    if (!consent.isEmpty()) {
      params.put("confirm_expensive_model", true);
    }
    session.ask("config.set", params, this::change, done);
  }

  private Model.Change change(JsonNode reply) {
    if (reply.path("confirm_required").booleanValue()) {
      return new Model.NeedsConsent(Json.text(reply, "confirm_message", "warning"), YES);
    }
    switched.accept(Json.text(reply, "value"));
    return new Model.Changed(Json.text(reply, "value"), Json.text(reply, "warning"));
  }

  @Override
  public void commands(Consumer<CallResult<List<SlashCommand>>> done) {
    new SlashCalls(session).catalog(done);
  }

  @Override
  public void run(SlashCommand.Line line, Consumer<CallResult<SlashCommand.Result>> done) {
    new SlashCalls(session).run(line, done);
  }

  @Override
  public void steer(String text, Consumer<CallResult<Boolean>> done) {
    session.ask("session.steer", session.params().put("text", text), HermesControls::steered, done);
  }

  static boolean steered(JsonNode reply) {
    return !Json.text(reply, "status").equals("rejected");
  }

  @Override
  public boolean keepsLateSteering() {
    return !(gateway.dialect() instanceof Dialect.Old);
  }
}
