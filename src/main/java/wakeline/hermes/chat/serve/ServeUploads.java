package wakeline.hermes.chat.serve;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import wakeline.chat.model.Attachment;
import wakeline.chat.port.Uploads;
import wakeline.hermes.chat.common.CallResults;
import wakeline.hermes.chat.common.ChatSession;
import wakeline.hermes.chat.common.UploadFormat;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.link.UploadSocket;
import wakeline.loop.Cancellable;

/**
 * Uploads attachments to {@code hermes serve}.
 *
 * <p>An image is uploaded as a file too. {@code image.attach_bytes} would also stage it, and if
 * that reply were lost, the path that unstages it would be unknown.
 *
 * @param paths where the gateway put each copy that this chat has uploaded, by its handle
 */
record ServeUploads(ChatSession session, Optional<ServeRest> rest, Map<String, String> paths)
    implements Uploads {
  /** A gateway that answers with one of these codes has nothing staged. */
  private static final Set<Integer> NOTHING_STAGED =
      Set.of(ErrorCodes.NOT_LIVE, ErrorCodes.UNKNOWN_METHOD);

  @Override
  public Cancellable upload(
      Attachment file, byte[] content, IntConsumer percent, Consumer<CallResult<String>> callback) {
    UploadSocket socket = session.socket().link().uploadSocket();
    socket.call(
        "file.attach",
        UploadFormat.fileParams(session.params(), file, content),
        percent,
        result -> {
          socket.close();
          CallResult<String> handle = UploadFormat.handle(result, file);
          if (handle instanceof CallResult.Ok(String name)
              && result instanceof CallResult.Ok(JsonNode reply)
              && reply.path("uploaded").booleanValue()) {
            paths.put(name, Json.text(reply, "path"));
          }
          callback.accept(handle);
        });
    return socket::close;
  }

  @Override
  public void delete(String handle) {
    Optional.ofNullable(paths.remove(handle))
        .ifPresent(path -> rest.ifPresent(it -> it.deleteFile(path)));
  }

  @Override
  public boolean stagesImages() {
    return true;
  }

  @Override
  public void stage(List<String> handles, Consumer<CallResult<Boolean>> callback) {
    callForEach("image.attach", handles, Set.of(), callback);
  }

  @Override
  public void unstage(List<String> handles, Consumer<CallResult<Boolean>> callback) {
    callForEach("image.detach", handles, NOTHING_STAGED, callback);
  }

  /** Sends all calls at once, so that a later unstage follows every one of them on the socket. */
  private void callForEach(
      String method,
      List<String> paths,
      Set<Integer> harmless,
      Consumer<CallResult<Boolean>> callback) {
    if (paths.isEmpty()) {
      callback.accept(new CallResult.Ok<>(true));
    }
    var tally =
        new Consumer<CallResult<JsonNode>>() {
          private int left = paths.size();
          private CallResult<Boolean> combined = new CallResult.Ok<>(true);

          @Override
          public void accept(CallResult<JsonNode> result) {
            if (combined instanceof CallResult.Ok
                && !(result instanceof CallResult.Rejected<?> rejected
                    && harmless.contains(rejected.code()))) {
              combined = CallResults.explain(result).map(_ -> true);
            }
            if (--left == 0) {
              callback.accept(combined);
            }
          }
        };
    paths.forEach(path -> session.call(method, session.params().put("path", path), tally));
  }
}
