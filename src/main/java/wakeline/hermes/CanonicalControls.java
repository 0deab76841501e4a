package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import wakeline.chat.ChatIds;
import wakeline.chat.Controls;
import wakeline.chat.Model;
import wakeline.chat.SlashCommand;
import wakeline.link.Outcome;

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
  public void rename(String title, Consumer<Outcome<String>> done) {
    mutate(
        session.params(),
        "rename",
        Json.object().put("title", title),
        outcome -> done.accept(SessionCalls.inWords(outcome).map(_ -> title)));
  }

  @Override
  public void delete(ChatIds ids, Consumer<Outcome<Boolean>> done) {
    mutate(
        gateway.profile().scope(Json.session(ids.stored())),
        "delete",
        Json.object(),
        outcome ->
            done.accept(
                Refusals.reason(outcome).equals(Refusals.NOT_FOUND)
                    ? new Outcome.Ok<>(false)
                    : SessionCalls.inWords(outcome).map(_ -> true)));
  }

  @Override
  public void models(Consumer<Outcome<List<Model>>> done) {
    session.ask("model.options", session.params(), HermesControls::modelsIn, done);
  }

  @Override
  public void use(Model model, String consent, Consumer<Outcome<Model.Change>> done) {
    ObjectNode payload = Json.object().put("model", model.id());
    if (!model.provider().isEmpty()) {
      payload.put("provider", model.provider());
    }
    if (!consent.isEmpty()) {
      payload.put("confirm", consent);
    }
    mutate(
        session.params(),
        "model",
        payload,
        outcome -> done.accept(SessionCalls.inWords(outcome).map(reply -> change(model, reply))));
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
  public void commands(Consumer<Outcome<List<SlashCommand>>> done) {
    new SlashCalls(session).catalog(done);
  }

  @Override
  public void run(SlashCommand.Line line, Consumer<Outcome<SlashCommand.Result>> done) {
    new SlashCalls(session).run(line, done);
  }

  @Override
  public void steer(String text, Consumer<Outcome<Boolean>> done) {
    execution.ifPresentOrElse(
        generation ->
            session.call(
                "session.steer",
                session.params().put("execution_generation", generation).put("text", text),
                outcome ->
                    done.accept(
                        Refusals.reason(outcome).equals(Refusals.STALE)
                            ? new Outcome.Ok<>(false)
                            : SessionCalls.inWords(outcome).map(HermesControls::steered))),
        () -> gateway.loop().execute(() -> done.accept(new Outcome.Ok<>(false))));
  }

  @Override
  public boolean keepsLateSteering() {
    return true;
  }

  /** Reads the chat's revision first, since any client and any turn may have raised it. */
  private void mutate(
      ObjectNode chat, String operation, ObjectNode payload, Consumer<Outcome<JsonNode>> done) {
    gateway
        .link()
        .call(
            "session.resume",
            chat.deepCopy().put("omit_messages", true),
            outcome -> {
              if (outcome instanceof Outcome.Ok(JsonNode now)) {
                chat.put("request_id", UUID.randomUUID().toString())
                    .put("expected_revision", now.path("revision").asLong())
                    .put("operation", operation)
                    .set("payload", payload);
                if (!operation.equals("rename")) {
                  chat.put("expected_generation", now.path("execution_generation").asLong());
                }
                gateway.link().call("session.mutate", chat, done);
              } else {
                done.accept(outcome);
              }
            });
  }
}
