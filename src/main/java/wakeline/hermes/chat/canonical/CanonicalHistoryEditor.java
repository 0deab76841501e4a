package wakeline.hermes.chat.canonical;

import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.RewindTarget;
import wakeline.chat.port.HistoryEditor;
import wakeline.hermes.chat.common.CallResults;
import wakeline.hermes.chat.common.SessionClient;
import wakeline.hermes.chat.history.DroppedMessages;
import wakeline.io.Json;
import wakeline.link.CallResult;

/** Rewinds and branches a canonical chat, by mutations. */
record CanonicalHistoryEditor(SessionClient session, SessionMutator mutator)
    implements HistoryEditor {
  @Override
  public boolean isOffered() {
    return true;
  }

  @Override
  public boolean submitsReplacement() {
    return false;
  }

  /**
   * The revision is read before the rows, so that Hermes refuses the rewind if they change
   * meanwhile.
   */
  @Override
  public void rewind(
      RewindTarget target,
      Optional<OutboxMessage> replacement,
      Consumer<CallResult<Boolean>> callback) {
    session.lookUp(
        "session.resume",
        session.params().put("omit_messages", true),
        callback,
        snapshot ->
            DroppedMessages.read(
                session,
                target,
                CallResults.chain(
                    callback,
                    dropped ->
                        mutator.applyTo(
                            snapshot,
                            "rewind",
                            Json.object().put("target_message_id", dropped.promptRowId()),
                            CallResults.parsing(_ -> true, callback)))));
  }

  @Override
  public void branch(Consumer<CallResult<String>> callback) {
    mutator.apply(
        "branch",
        Json.object(),
        CallResults.parsing(reply -> Json.text(reply, "branched_session_id"), callback));
  }
}
