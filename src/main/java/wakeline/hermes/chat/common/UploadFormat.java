package wakeline.hermes.chat.common;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import wakeline.chat.model.Attachment;
import wakeline.io.Json;
import wakeline.link.CallResult;

/** Writes and reads the parts of an upload that are the same in every dialect. */
public final class UploadFormat {
  /**
   * Without quotes, Hermes ends a path at a space, and takes its end for punctuation or a range of
   * lines.
   */
  private static final Pattern NEEDS_QUOTES =
      Pattern.compile("[\\s()\\[\\]{}<>\"'`]|[,.;!?]$|:[\\d-]+$", Pattern.UNICODE_CHARACTER_CLASS);

  private UploadFormat() {}

  /** Returns the prompt's text with the references by which Hermes finds its files. */
  public static String prompt(String text, List<Attachment> files) {
    return Stream.concat(
            Stream.of(text), files.stream().filter(it -> !it.isImage()).map(Attachment::handle))
        .collect(joining("\n\n"));
  }

  public static ObjectNode fileParams(ObjectNode chat, Attachment file, byte[] content) {
    String url = "data:" + file.type() + ";base64," + Base64.getEncoder().encodeToString(content);
    return chat.put("name", file.isImage() ? imageName(file) : file.name()).put("data_url", url);
  }

  /** Hermes knows an image by its extension, and splits a path at a space. */
  public static String imageName(Attachment image) {
    String stem = image.name().replaceFirst("\\.\\w+$", "").replaceAll("[^\\p{L}\\p{N}]+", "-");
    return (stem.isEmpty() ? "image" : stem) + "." + image.type().substring("image/".length());
  }

  /**
   * Reads the handle: an image's path, or the text by which a prompt refers to a file. Hermes's own
   * {@code ref_text} is relative to the chat's folder, so in another folder it would name no file,
   * or a different one.
   */
  public static CallResult<String> handle(CallResult<JsonNode> result, Attachment file) {
    CallResult<String> path = CallResults.explain(result).map(reply -> Json.text(reply, "path"));
    return path.equals(new CallResult.Ok<>(""))
        ? new CallResult.Failed<>("The gateway did not say where it put the file.")
        : path.map(it -> file.isImage() ? it : reference(it));
  }

  /** Returns the path in a file's handle. */
  public static String path(String handle) {
    return handle.replaceFirst("^@file:([`\"']?)(.*)\\1$", "$2");
  }

  /** Hermes has three kinds of quote, and no escape. */
  private static String reference(String path) {
    if (!NEEDS_QUOTES.matcher(path).find()) {
      return "@file:" + path;
    }
    String quote =
        Stream.of("`", "\"", "'").filter(it -> !path.contains(it)).findFirst().orElse("");
    return "@file:" + quote + path + quote;
  }
}
