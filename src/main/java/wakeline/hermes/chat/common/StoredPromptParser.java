package wakeline.hermes.chat.common;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.Entry;

/**
 * Recovers the user's words, and a label for each attachment, from a stored prompt. Hermes stores a
 * file's whole text in it, and an image's bytes or a model's description of the image.
 */
public final class StoredPromptParser {
  private static final String PATH = AttachedContext.PATH;
  private static final Pattern REFERENCE =
      Pattern.compile("(?m)^@(?:file|image):" + PATH + "$\\n?");

  private static final Pattern ANY_REFERENCE =
      Pattern.compile("(?<![\\w/])@(?:(?:diff|staged)\\b|(?:file|folder|git|url):\\S)");
  private static final Pattern IMAGE_REFERENCE = Pattern.compile("(?m)^@image:" + PATH + "$");
  private static final Pattern IMAGE_SHOWN = Pattern.compile("(?m)^\\[Image attached at: (.+)]$");
  private static final Pattern IMAGE_DESCRIBED =
      Pattern.compile(
          "(?s)\\G\\[The user attached an image.*?vision_analyze[^\\n]* image_url: ([^\\n]+)]\\s*");
  private static final Pattern IMAGE_BYTES =
      Pattern.compile("(?m)^(?:data:image/\\S++|\\[image]|\\[screenshot])$");

  private static final Pattern ATTACHMENT_BEGINS =
      Pattern.compile(
          "(?:^|\\s)(?:@file:|@image:|--- Attached|--- Context|\\[Image attached|\\[The user attached)");

  private StoredPromptParser() {}

  public static Entry.Prompt parse(String stored) {
    // This runs for every prompt of every page, and nearly all have no attachment.
    if (stored.indexOf('@') < 0 && stored.indexOf('[') < 0) {
      return new Entry.Prompt(stored);
    }
    Map<String, String> handles = new LinkedHashMap<>();
    String[] parts =
        AttachedContext.START.splitWithDelimiters(without(IMAGE_DESCRIBED, stored, handles), 2);
    String typed = without(IMAGE_SHOWN, parts[0], handles);
    var context = AttachedContext.parse(parts.length == 1 ? "" : parts[1] + parts[2]);
    without(IMAGE_REFERENCE, without(IMAGE_SHOWN, context.rest(), handles), handles);
    // Hermes 0.19 takes each reference out of the prompt. Later versions leave it where it was.
    if (!ANY_REFERENCE.matcher(typed).find()) {
      typed = withReferences(typed, context.references());
    }
    typed = without(REFERENCE, typed, handles);
    if (handles.isEmpty() && context.references().isEmpty()) {
      return new Entry.Prompt(stored);
    }
    Stream<String> problems =
        context.problems().entrySet().stream()
            .filter(it -> handles.containsValue(it.getKey()))
            .map(it -> Attachment.unread(Attachment.fileNameIn(it.getKey()), it.getValue()));
    String text =
        Stream.of(
                Stream.of(IMAGE_BYTES.matcher(typed).replaceAll("").strip()),
                handles.values().stream().map(it -> Attachment.label(Attachment.fileNameIn(it))),
                problems)
            .flatMap(it -> it)
            .collect(Collectors.joining("\n\n"));
    return new Entry.Prompt(text.strip(), List.copyOf(handles.values()));
  }

  /** A file goes on a line of its own, where it reads as an attachment. */
  private static String withReferences(String typed, List<String> references) {
    Map<Boolean, List<String>> byIsFile =
        references.stream().collect(Collectors.partitioningBy(it -> it.startsWith("@file:")));
    return typed
        + joinedAfter(" ", byIsFile.getOrDefault(false, List.of()))
        + joinedAfter("\n", byIsFile.getOrDefault(true, List.of()));
  }

  private static String joinedAfter(String separator, List<String> texts) {
    return texts.stream().map(separator::concat).collect(Collectors.joining());
  }

  /** A list's preview is the start of a stored prompt on one line, so it can only be cut short. */
  static String asTitle(String preview) {
    return ATTACHMENT_BEGINS.split(preview, 2)[0].strip();
  }

  /** Removes each match, and records its handle. Hermes may name one image in two ways. */
  private static String without(Pattern pattern, String text, Map<String, String> handles) {
    return pattern
        .matcher(text)
        .replaceAll(
            match -> {
              String path = match.group(1);
              if (match.group().startsWith("@file:")) {
                handles.putIfAbsent("@file:" + path, "@file:" + path);
              } else {
                handles.putIfAbsent(
                    Attachment.fileNameIn(path), path.replaceAll("^[`\"']|[`\"']$", ""));
              }
              return "";
            });
  }
}
