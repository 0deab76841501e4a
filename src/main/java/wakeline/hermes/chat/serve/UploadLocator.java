package wakeline.hermes.chat.serve;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import wakeline.chat.model.Attachment;
import wakeline.hermes.chat.common.CallResults;
import wakeline.hermes.chat.common.ChatSession;
import wakeline.hermes.chat.common.UploadFormat;
import wakeline.io.Json;
import wakeline.link.CallResult;

/**
 * Keeps one chat's uploaded files within reach of its prompts when its folder changes. Hermes 0.19
 * stores an upload under the chat's folder, and later versions can be set to. Both run a prompt
 * without any such file that is missing or outside the present folder. Given a path, {@code
 * file.attach} copies the file in, or refuses.
 *
 * <p>Only the copy of an upload is used. The call would also copy a private key that the user had
 * named in a prompt, and that Hermes had rightly kept from the model.
 */
final class UploadLocator {
  private static final Pattern ABSOLUTE = Pattern.compile("[/\\\\~]|[A-Za-z]:");
  private static final Pattern UPLOAD =
      Pattern.compile("(.*/)?\\.hermes/(profiles/[^/]+/)?(desktop-)?attachments/[^/]+");

  /** Later versions keep uploads in their home, which can have any name. */
  private static final Pattern POSSIBLE_UPLOAD =
      Pattern.compile("(/|[A-Za-z]:).*/attachments/[^/:]+");

  private final ChatSession session;
  private final Optional<ServeRest> rest;

  /** The latest handle for each that was asked for, so that a second try makes no second copy. */
  private final Map<String, String> located = new HashMap<>();

  /** The chat's folder at the time of each upload, by its handle. */
  private final Map<String, String> folders = new HashMap<>();

  UploadLocator(ChatSession session, Optional<ServeRest> rest) {
    this.session = session;
    this.rest = rest;
  }

  void onUploaded(String handle, String folder) {
    folders.put(handle, folder);
    // A deleted upload may have had this path, and its copy is another file.
    located.remove(handle);
  }

  /** Returns whether this chat had uploaded the file. */
  boolean forgetUpload(String handle) {
    return folders.remove(handle) != null;
  }

  void locate(List<Attachment> files, Consumer<CallResult<List<Attachment>>> callback) {
    locateRest(files, List.of(), callback);
  }

  private void locateRest(
      List<Attachment> files,
      List<Attachment> found,
      Consumer<CallResult<List<Attachment>>> callback) {
    if (found.size() == files.size()) {
      callback.accept(new CallResult.Ok<>(found));
      return;
    }
    Attachment file = files.get(found.size());
    Consumer<Attachment> next =
        it -> locateRest(files, Stream.concat(found.stream(), Stream.of(it)).toList(), callback);
    if (!file.isImage() && mayBeOutOfReach(file)) {
      attach(file, CallResults.chain(callback, handle -> next.accept(file.withHandle(handle))));
    } else {
      next.accept(file);
    }
  }

  /** A message's own upload needs no check while the chat stays in the same folder. */
  private boolean mayBeOutOfReach(Attachment file) {
    boolean isFresh =
        file.hasContent() && session.settings().folder().equals(folders.get(file.handle()));
    String path = slashed(UploadFormat.path(file.handle()));
    return !isFresh && (UPLOAD.matcher(path).matches() || POSSIBLE_UPLOAD.matcher(path).matches());
  }

  private void attach(Attachment file, Consumer<CallResult<String>> callback) {
    String known = UploadFormat.path(located.getOrDefault(file.handle(), file.handle()));
    String path =
        ABSOLUTE.matcher(known).lookingAt() ? known : session.settings().folder() + "/" + known;
    // If a path without quotes names no file, Hermes tries what comes before each of its spaces.
    session.call(
        "file.attach",
        session.params().put("path", '"' + path + '"'),
        result -> {
          CallResult<String> handle =
              UploadFormat.handle(
                  explain(result, file).map(reply -> preferOriginal(reply, path)), file);
          if (handle instanceof CallResult.Ok(String latest)) {
            located.put(file.handle(), latest);
          }
          callback.accept(handle);
        });
  }

  /**
   * A copy is needless if it lands beside the original, in a store that Hermes accepts from any
   * folder. It is unsafe if the original may be no upload.
   */
  private JsonNode preferOriginal(JsonNode reply, String original) {
    String copy = Json.text(reply, "path");
    boolean needsCopy =
        UPLOAD.matcher(slashed(original)).matches() && !parent(copy).equals(parent(original));
    if (reply.path("uploaded").booleanValue() && !needsCopy) {
      rest.ifPresent(it -> it.deleteFile(copy));
      return Json.object().put("path", original);
    }
    return reply;
  }

  /** The call changes nothing in the chat, so no failure leaves the caller in doubt. */
  private static CallResult<JsonNode> explain(CallResult<JsonNode> result, Attachment file) {
    return switch (result) {
      case CallResult.Rejected<?> it when it.message().startsWith("file not found") ->
          new CallResult.Failed<>(
              "Hermes cannot find “%s” any more. Attach it to a new message."
                  .formatted(file.name()));
      case CallResult.Rejected<?> _ ->
          new CallResult.Failed<>(CallResults.explain(result).problem());
      case CallResult.MayHaveArrived<?> _ -> new CallResult.NeverSent<>();
      case CallResult.Ok<?> _, CallResult.Failed<?> _, CallResult.NeverSent<?> _ -> result;
    };
  }

  private static String parent(String path) {
    return slashed(path).replaceFirst("[^/]*$", "");
  }

  private static String slashed(String path) {
    return path.replace('\\', '/');
  }
}
