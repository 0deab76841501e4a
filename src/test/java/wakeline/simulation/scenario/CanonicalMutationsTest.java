package wakeline.simulation.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.simulation.gateway.SimulatedJson.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.chat.model.Entry;
import wakeline.chat.model.LanguageModel;
import wakeline.chat.model.Request;
import wakeline.chat.model.SlashCommand;
import wakeline.chat.model.SlashCommand.Result;
import wakeline.link.CallResult;
import wakeline.simulation.gateway.CanonicalMutations;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;
import wakeline.simulation.gateway.StoredChat;

/** Changes to a canonical chat, made here and by its other clients. */
class CanonicalMutationsTest extends CanonicalScenario {

  @BeforeEach
  void haveTwoTurns() {
    beginAfterOneTurn(Dialect.CANONICAL);
    send("again");
    untilIdle();
  }

  @Test
  void compressReportsWhatItDidOrWouldDo() {
    assertThat(result("/compress --preview").output()).isEqualTo("Preview\nNo change made.");
    assertThat(result("/compact").output()).isEqualTo("Compressed: 4 → 1 messages\n~9 tokens");
    pass(1);

    assertTranscriptIsTheGateways();
    assertThat(result("/status").output()).isEqualTo("All is well.");
    assertThat(view().history().getLast()).isEqualTo(new Entry.Compaction("A summary."));
  }

  @Test
  void aRestartThatWaitsRefusesChangesInPlainWordsAndTakesAnswers() {
    send("delete 1");
    until(() -> !asked.isEmpty());
    process().draining = true;
    relaunch();
    until(() -> asked.size() == 2);

    CallResult<String> renamed = resultOf(done -> world.chats.actions().rename(chat, "Trip", done));
    assertThat(renamed.toString()).contains("is restarting");
    world.chats.answer(chat, asked.getLast().id(), new Request.ApprovalAnswer(Request.Choice.DENY));
    untilIdle();
  }

  @Test
  void anotherClientsRenameAndRewindShowAtOnce() {
    anotherClientMutates("rename", object().put("title", "Trip"));
    assertThat(view().title()).isEqualTo("Trip");

    anotherClientMutates("rewind", object().put("target_message_id", 3));
    assertThat(view().history()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"refused", "confirmation_required"})
  void aModelThatWasPutOffAndThenNotTakenIsReportedUntilTheNextMessage(String status) {
    this.<CallResult<LanguageModel.Change>>resultOf(
        done -> world.chats.actions().useModel(chat, new LanguageModel("small", "", ""), "", done));
    pass(1);
    session().chat().model = "large";

    session().emit("session.updated", object().put("operation", "model").put("status", status));
    pass(5);
    assertThat(view().problem()).contains("did not change the model");
    assertThat(world.chats.actions().composerState().get().settings().model()).isEqualTo("large");

    send("more");
    untilIdle();
    assertThat(view().problem()).isEmpty();
  }

  private void anotherClientMutates(String operation, ObjectNode payload) {
    StoredChat stored = session().chat();
    ObjectNode params = object().put("operation", operation).set("payload", payload);
    params.put("expected_revision", stored.revision).put("expected_generation", stored.generation);
    new CanonicalMutations(world.gateway, session()).mutate(params);
    pass(0.5);
  }

  private CallResult<Result> run(String command) {
    SlashCommand.Line line = SlashCommand.Line.parse(command).orElseThrow();
    return resultOf(done -> world.chats.actions().runCommand(chat, line, done));
  }

  private Result result(String command) {
    CallResult<Result> result = run(command);
    assertThat(result).isInstanceOf(CallResult.Ok.class);
    return ((CallResult.Ok<Result>) result).value();
  }
}
