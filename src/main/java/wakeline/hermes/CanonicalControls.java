package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.ChatIds;
import wakeline.chat.Controls;
import wakeline.chat.Model;
import wakeline.chat.SlashCommand;
import wakeline.link.CallResult;

/**
 * The controls of one chat on the canonical listener, where a change is a mutation that names the
 * revision it applies to.
 *
 * @param execution the generation of the turn that runs, if one does
 * @param switched hears the model's new name
 */
record CanonicalControls(
    HermesChatGateway gateway,
    SessionCalls session,
    Optional<Long> execution,
    Consumer<String> switched)
    implements Controls {

  @Override
  public void rename(String title, Consumer<CallResult<String>> done) {
    mutations(session.params())
        .apply(
            "rename",
            Json.object().put("title", title),
            outcome -> done.accept(SessionCalls.inWords(outcome).map(_ -> title)));
  }

  @Override
  public void delete(ChatIds ids, Consumer<CallResult<Boolean>> done) {
    mutations(gateway.profile().scope(Json.session(ids.stored())))
        .apply(
            "delete",
            Json.object(),
            outcome ->
                done.accept(
                    Refusals.reason(outcome).equals(Refusals.NOT_FOUND)
                        ? new CallResult.Ok<>(false)
                        : SessionCalls.inWords(outcome).map(_ -> true)));
  }

  @Override
  public void models(Consumer<CallResult<List<Model>>> done) {
    session.ask("model.options", session.params(), HermesControls::modelsIn, done);
  }

  @Override
  public void use(Model model, String consent, Consumer<CallResult<Model.Change>> done) {
    ObjectNode payload = Json.object().put("model", model.id());
    if (!model.provider().isEmpty()) {
      payload.put("provider", model.provider());
    }
    if (!consent.isEmpty()) {
      payload.put("confirm", consent);
    }
    mutations(session.params())
        .apply(
            "model",
            payload,
            outcome ->
                done.accept(SessionCalls.inWords(outcome).map(reply -> change(model, reply))));
  }

  private Model.Change change(Model model, JsonNode reply) {
    if (Json.text(reply, "status").equals("confirmation_required")) {
      return new Model.NeedsConsent(
          Json.text(reply, "confirm_message"), Json.text(reply, "confirm"));
    }
    switched.accept(model.id());
    return new Model.Changed(model.id(), "");
  }

  @Override
  public void commands(Consumer<CallResult<List<SlashCommand>>> done) {
    new SlashCalls(session).catalog(done);
  }

  @Override
  public void run(SlashCommand.Line line, Consumer<CallResult<SlashCommand.Result>> done) {
    var history = new HistoryCommands(session, mutations(session.params()));
    new SlashCalls(session, history.byName()).run(line, done);
  }

  @Override
  public void steer(String text, Consumer<CallResult<Boolean>> done) {
    execution.ifPresentOrElse(
        generation ->
            session.call(
                "session.steer",
                session.params().put("execution_generation", generation).put("text", text),
                outcome ->
                    done.accept(
                        Refusals.reason(outcome).equals(Refusals.STALE)
                            ? new CallResult.Ok<>(false)
                            : SessionCalls.inWords(outcome).map(HermesControls::steered))),
        () -> gateway.loop().execute(() -> done.accept(new CallResult.Ok<>(false))));
  }

  @Override
  public boolean keepsLateSteering() {
    return true;
  }

  private Mutations mutations(ObjectNode chat) {
    return new Mutations(gateway.link(), chat);
  }
}
