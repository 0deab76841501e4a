package wakeline.hermes.chat.serve;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.RewindTarget;
import wakeline.chat.port.HistoryEditor;
import wakeline.chat.port.Uploads;
import wakeline.hermes.chat.common.CallResults;
import wakeline.hermes.chat.common.ChatSession;
import wakeline.hermes.chat.common.UploadFormat;
import wakeline.hermes.chat.history.DroppedMessages;
import wakeline.hermes.chat.history.HistoryReader;
import wakeline.hermes.wire.Dialect;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.io.Json;
import wakeline.link.CallResult;

/**
 * Rewinds and branches a chat on {@code hermes serve}.
 *
 * <p>Only a prompt that replaces another can name a row, and not on Hermes 0.19. Every other rewind
 * is the command {@code undo} with a count. On 0.19 that is also the only safe way: {@code
 * session.undo} and {@code retry} leave the stored rows, and a truncating prompt deletes the rows
 * that a compaction has archived.
 *
 * @param onRewrite runs before each call that may change the history
 */
record ServeHistoryEditor(
    ChatSession session,
    HistoryReader history,
    String storedId,
    Uploads uploads,
    Runnable onRewrite)
    implements HistoryEditor {
  /** Hermes 0.19 would look for the chat, and put the branch, in its own profile. */
  @Override
  public boolean isOffered() {
    return !(isOld() && session.socket().hasNamedProfile());
  }

  @Override
  public boolean submitsReplacement() {
    return !isOld();
  }

  /** No turn is dropped for a replacement whose files cannot be found. */
  @Override
  public void rewind(
      RewindTarget target,
      Optional<OutboxMessage> replacement,
      Consumer<CallResult<Boolean>> callback) {
    uploads.locate(
        replacement.map(OutboxMessage::attachments).orElse(List.of()),
        CallResults.chain(
            callback,
            files ->
                stageAndRewind(
                    target, replacement.map(it -> it.withAttachments(files)), callback)));
  }

  private void stageAndRewind(
      RewindTarget target,
      Optional<OutboxMessage> replacement,
      Consumer<CallResult<Boolean>> caller) {
    List<String> images =
        replacement.stream()
            .flatMap(it -> it.attachments().stream())
            .filter(Attachment::isImage)
            .map(Attachment::handle)
            .toList();
    Consumer<CallResult<Boolean>> callback =
        result -> {
          if (result instanceof CallResult.Rejected || result instanceof CallResult.Failed) {
            uploads.unstage(
                images,
                unstaged ->
                    caller.accept(
                        unstaged instanceof CallResult.Ok ? result : new CallResult.NeverSent<>()));
          } else {
            caller.accept(result);
          }
        };
    Optional<OutboxMessage> submitted = replacement.filter(_ -> submitsReplacement());
    Consumer<CallResult<Boolean>> onReady =
        CallResults.chain(
            callback,
            _ ->
                withDropped(
                    target,
                    callback,
                    dropped -> {
                      onRewrite.run();
                      submitted.ifPresentOrElse(
                          message -> replace(dropped, message, callback),
                          () -> undo(dropped, callback));
                    }));
    uploads.stage(
        images,
        staged -> {
          if (staged instanceof CallResult.Rejected) {
            callback.accept(new CallResult.Failed<>(staged.problem()));
          } else if (staged instanceof CallResult.Ok && submitted.isEmpty()) {
            // That has shown that the images exist. The outbox stages them again after the undo.
            uploads.unstage(images, onReady);
          } else {
            onReady.accept(staged);
          }
        });
  }

  /** The rows come on another connection, which can outlast the socket that was checked. */
  private void withDropped(
      RewindTarget target,
      Consumer<CallResult<Boolean>> onFailure,
      Consumer<DroppedMessages> next) {
    long socketNumber = session.socket().number();
    history.readDropped(
        storedId,
        target,
        result ->
            CallResults.chain(onFailure, next)
                .accept(
                    socketNumber == session.socket().number()
                        ? result
                        : new CallResult.NeverSent<>()));
  }

  private void replace(
      DroppedMessages dropped, OutboxMessage message, Consumer<CallResult<Boolean>> callback) {
    ObjectNode params =
        session
            .params()
            .put("text", UploadFormat.prompt(message.text(), message.attachments()))
            .put("truncate_before_row_id", dropped.promptRowId())
            .put("confirm_truncate", true)
            .put("confirm_empty_truncate", true)
            .put("confirm_deep_truncate", true);
    session.call("prompt.submit", params, CallResults.parsing(_ -> true, callback));
  }

  private void undo(DroppedMessages dropped, Consumer<CallResult<Boolean>> callback) {
    if (!isOld() && dropped.followsPrompt()) {
      callback.accept(new CallResult.Failed<>(JOINED));
      return;
    }
    long turns = isOld() ? dropped.userMessages() : dropped.typedTurns();
    session.call(
        "command.dispatch",
        session.params().put("name", "undo").put("arg", Long.toString(turns)),
        CallResults.parsing(_ -> true, callback));
  }

  /** Only the later call leaves the history out of its reply. */
  @Override
  public void branch(Consumer<CallResult<String>> callback) {
    Consumer<CallResult<JsonNode>> onBranched =
        result ->
            CallResults.chain(callback, (JsonNode reply) -> findStoredId(reply, callback))
                .accept(CallResults.explain(result));
    session.call(
        "session.branch_whole",
        session.params(),
        result -> {
          if (CallResults.hasCode(result, ErrorCodes.UNKNOWN_METHOD)) {
            session.call("session.branch", session.params(), onBranched);
          } else {
            onBranched.accept(result);
          }
        });
  }

  /** Hermes 0.19 names only the branch's live id. */
  private void findStoredId(JsonNode branch, Consumer<CallResult<String>> callback) {
    if (branch.has("stored_session_id")) {
      callback.accept(new CallResult.Ok<>(Json.text(branch, "stored_session_id")));
      return;
    }
    session.call(
        "session.active_list",
        Json.object(),
        result -> {
          JsonNode list = result instanceof CallResult.Ok(JsonNode reply) ? reply : Json.object();
          callback.accept(
              new CallResult.Ok<>(
                  LiveSessionRow.find(list, Json.text(branch, "session_id"))
                      .map(row -> Json.text(row, "session_key"))
                      .orElse("")));
        });
  }

  private boolean isOld() {
    return session.socket().dialect() == Dialect.OLD;
  }
}
