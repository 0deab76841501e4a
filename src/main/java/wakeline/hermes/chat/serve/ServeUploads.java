package wakeline.hermes.chat.serve;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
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
import wakeline.link.CallResult;
import wakeline.link.UploadSocket;
import wakeline.loop.Cancellable;

/**
 * Uploads attachments to {@code hermes serve}.
 *
 * <p>An image is uploaded as a file too. {@code image.attach_bytes} would also stage it, and if
 * that reply were lost, the path that unstages it would be unknown.
 */
record ServeUploads(ChatSession session, Optional<ServeRest> rest, UploadLocator locator)
    implements Uploads {
  /** A gateway that answers with one of these codes has nothing staged. */
  private static final Set<Integer> NOTHING_STAGED =
      Set.of(ErrorCodes.NOT_LIVE, ErrorCodes.UNKNOWN_METHOD);

  @Override
  public Cancellable upload(
      Attachment file, byte[] content, IntConsumer percent, Consumer<CallResult<String>> callback) {
    String folder = session.settings().folder();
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

            locator.onUploaded(name, folder);
          }
          callback.accept(handle);
        });
    return socket::close;
  }

  @Override
  public void delete(String handle) {
    if (locator.forgetUpload(handle)) {
      rest.ifPresent(it -> it.deleteFile(UploadFormat.path(handle)));
    }
  }

  @Override
  public void locate(List<Attachment> files, Consumer<CallResult<List<Attachment>>> callback) {
    locator.locate(files, callback);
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
