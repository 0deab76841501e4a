package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.chat.model.Attachment;
import wakeline.chat.port.Uploads;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.hermes.wire.HermesJson;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.link.CallResult;
import wakeline.link.UploadSocket;
import wakeline.loop.Cancellable;

/**
 * Attachments on {@code hermes serve}. A file's handle is its reference for the prompt, and an
 * image's is its path.
 *
 * <p>An image goes up as a file too. {@code image.attach_bytes} would stage it as well, and if that
 * reply were lost, nobody would know the path by which to take it off again.
 *
 * @param paths where the gateway put each copy that this chat has uploaded, by its handle
 */
record ServeUploads(HermesChatGateway gateway, SessionClient session, Map<String, String> paths)
    implements Uploads {
  /** With these, nothing can be staged. */
  private static final Set<Integer> NOTHING_STAGED =
      Set.of(ErrorCodes.NOT_LIVE, HermesProtocol.UNKNOWN_METHOD);

  /** The prompt's text, with the references by which Hermes finds its files. */
  static String prompt(String text, List<Attachment> files) {
    return Stream.concat(
            Stream.of(text), files.stream().filter(it -> !it.isImage()).map(Attachment::handle))
        .collect(Collectors.joining("\n\n"));
  }

  @Override
  public Cancellable upload(
      Attachment file, byte[] content, IntConsumer percent, Consumer<CallResult<String>> callback) {
    UploadSocket socket = gateway.link().uploadSocket();
    socket.call(
        "file.attach",
        asFile(session.params(), file, content),
        percent,
        result -> {
          if (result instanceof CallResult.Ok(JsonNode reply)
              && reply.path("uploaded").booleanValue()) {
            paths.put(handleIn(reply, file), HermesJson.text(reply, "path"));
          }
          handle(socket, file, callback).accept(result);
        });
    return socket::close;
  }

  @Override
  public void delete(String handle) {
    Optional.ofNullable(paths.remove(handle)).ifPresent(gateway::deleteFile);
  }

  private static String handleIn(JsonNode reply, Attachment file) {
    return HermesJson.text(reply, file.isImage() ? "path" : "ref_text");
  }

  static ObjectNode asFile(ObjectNode chat, Attachment file, byte[] content) {
    return chat.put("name", file.isImage() ? imageName(file) : file.name())
        .put(
            "data_url",
            "data:" + file.type() + ";base64," + Base64.getEncoder().encodeToString(content));
  }

  /** Hermes knows an image by its extension, and splits a path at a space. */
  static String imageName(Attachment image) {
    String stem = image.name().replaceFirst("\\.\\w+$", "").replaceAll("[^\\p{L}\\p{N}]+", "-");
    return (stem.isEmpty() ? "image" : stem) + "." + image.type().substring("image/".length());
  }

  /** Closes the line, and reads the handle from an upload's reply. */
  static Consumer<CallResult<JsonNode>> handle(
      UploadSocket socket, Attachment file, Consumer<CallResult<String>> callback) {
    return result -> {
      socket.close();
      CallResult<String> handle = SessionClient.explain(result).map(reply -> handleIn(reply, file));
      callback.accept(
          handle.equals(new CallResult.Ok<>(""))
              ? new CallResult.Failed<>("The gateway did not say where it put the file.")
              : handle);
    };
  }

  @Override
  public boolean stagesImages() {
    return true;
  }

  @Override
  public void stage(List<String> handles, Consumer<CallResult<Boolean>> callback) {
    each("image.attach", handles, Set.of(), callback);
  }

  @Override
  public void unstage(List<String> handles, Consumer<CallResult<Boolean>> callback) {
    each("image.detach", handles, NOTHING_STAGED, callback);
  }

  /** Sends them all at once: what takes them off later then follows every one on the socket. */
  private void each(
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
              combined = SessionClient.explain(result).map(_ -> true);
            }
            if (--left == 0) {
              callback.accept(combined);
            }
          }
        };
    paths.forEach(path -> session.call(method, session.params().put("path", path), tally));
  }
}
