package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import wakeline.chat.model.Attachment;
import wakeline.chat.port.Uploads;
import wakeline.link.CallResult;
import wakeline.link.UploadSocket;
import wakeline.loop.Cancellable;

/** Attachments on the canonical listener, where nothing is staged: a prompt names its images. */
record CanonicalUploads(HermesChatGateway gateway, SessionClient session) implements Uploads {

  static ObjectNode prompt(ObjectNode params, String text, List<Attachment> files) {
    files.stream()
        .filter(Attachment::isImage)
        .forEach(
            image ->
                params
                    .withArrayProperty("attachments")
                    .addObject()
                    .put("path", image.handle())
                    .put("mime", image.type()));
    return params.put("text", ServeUploads.prompt(text, files));
  }

  /** Only a socket that has resumed the chat may upload to it. */
  @Override
  public Cancellable upload(
      Attachment file, byte[] content, IntConsumer percent, Consumer<CallResult<String>> callback) {
    UploadSocket socket = gateway.link().uploadSocket();
    Consumer<CallResult<JsonNode>> end = ServeUploads.handle(socket, file, callback);
    socket.call(
        "session.resume",
        session.params().put("omit_messages", true),
        _ -> {},
        resumed -> {
          if (!(resumed instanceof CallResult.Ok)) {
            end.accept(resumed);
          } else if (file.isImage()) {
            ObjectNode image =
                session
                    .params()
                    .put("filename", ServeUploads.imageName(file))
                    .put("content_base64", Base64.getEncoder().encodeToString(content));
            socket.call("image.attach_bytes", image, percent, end);
          } else {
            socket.call(
                "file.attach", ServeUploads.asFile(session.params(), file, content), percent, end);
          }
        });
    return socket::close;
  }

  @Override
  public boolean stagesImages() {
    return false;
  }

  @Override
  public void stage(List<String> handles, Consumer<CallResult<Boolean>> callback) {
    gateway.loop().execute(() -> callback.accept(new CallResult.Ok<>(true)));
  }

  /** What an earlier gateway had staged ended with it. */
  @Override
  public void unstage(List<String> handles, Consumer<CallResult<Boolean>> callback) {
    stage(List.of(), callback);
  }
}
