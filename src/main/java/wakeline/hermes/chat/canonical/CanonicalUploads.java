package wakeline.hermes.chat.canonical;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import wakeline.chat.model.Attachment;
import wakeline.chat.port.Uploads;
import wakeline.hermes.chat.common.CallResults;
import wakeline.hermes.chat.common.ChatSession;
import wakeline.hermes.chat.common.UploadFormat;
import wakeline.link.CallResult;
import wakeline.link.UploadSocket;
import wakeline.loop.Cancellable;

/**
 * Uploads attachments to the canonical listener. Nothing is staged, since a prompt names its
 * images.
 */
record CanonicalUploads(ChatSession session) implements Uploads {

  /** Only a socket that has resumed the chat may upload to it. */
  @Override
  public Cancellable upload(
      Attachment file, byte[] content, IntConsumer percent, Consumer<CallResult<String>> callback) {
    UploadSocket socket = session.socket().link().uploadSocket();
    Consumer<CallResult<JsonNode>> end =
        result -> {
          socket.close();
          callback.accept(UploadFormat.handle(result, file));
        };
    socket.call(
        "session.resume",
        session.params().put("omit_messages", true),
        _ -> {},
        CallResults.chain(
            end,
            _ -> {
              if (file.isImage()) {
                ObjectNode image =
                    session
                        .params()
                        .put("filename", UploadFormat.imageName(file))
                        .put("content_base64", Base64.getEncoder().encodeToString(content));
                socket.call("image.attach_bytes", image, percent, end);
              } else {
                socket.call(
                    "file.attach",
                    UploadFormat.fileParams(session.params(), file, content),
                    percent,
                    end);
              }
            }));
    return socket::close;
  }

  @Override
  public boolean stagesImages() {
    return false;
  }

  @Override
  public void stage(List<String> handles, Consumer<CallResult<Boolean>> callback) {
    session.socket().deferred(callback).accept(new CallResult.Ok<>(true));
  }

  /** Images that another server had staged ended with that server. */
  @Override
  public void unstage(List<String> handles, Consumer<CallResult<Boolean>> callback) {
    stage(List.of(), callback);
  }
}
