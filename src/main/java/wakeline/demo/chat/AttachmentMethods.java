package wakeline.demo.chat;

import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import wakeline.demo.wire.RefusalException;

/** Stores files and stages images, with Hermes's results and error codes. */
record AttachmentMethods(SessionMethods chat, Path folder) {

  /** A name that is taken gets a number, so no file is overwritten. */
  ObjectNode attachFile(RpcCall call) {
    chat.live(call);
    String url = call.text("data_url");
    if (url.isEmpty()) {
      throw new RefusalException(4015, "path or data_url required");
    }
    try {
      byte[] content = Base64.getDecoder().decode(url.substring(url.indexOf(',') + 1));
      Path file = Files.write(freeName(call.text("name")), content);
      String path = file.toString();
      return object("attached", true, "name", file.getFileName().toString(), "uploaded", true)
          .put("path", path)
          .put("ref_path", path)
          .put("ref_text", "@file:" + quoted(path));
    } catch (IllegalArgumentException | IOException e) {
      throw new RefusalException(5028, "the file could not be stored: " + e.getMessage());
    }
  }

  /**
   * As on Hermes, an image that is attached twice is sent twice. It must be the demo's own file.
   */
  ObjectNode attachImage(RpcCall call) {
    List<String> images = chat.live(call).images();
    String path = required(call);
    if (!isStored(path) || !path.matches("(?is).*\\.(png|jpe?g|gif|webp|bmp)")) {
      throw new RefusalException(4016, "image not found: " + path);
    }
    images.add(path);
    return object("attached", true, "path", path, "count", images.size());
  }

  ObjectNode detachImage(RpcCall call) {
    List<String> images = chat.live(call).images();
    return object("detached", images.removeIf(required(call)::equals), "count", images.size());
  }

  static String quoted(String path) {
    return path.matches("\\S+") ? path : "`" + path + "`";
  }

  private boolean isStored(String path) {
    try {
      return folder.equals(Path.of(path).getParent()) && Files.isRegularFile(Path.of(path));
    } catch (InvalidPathException e) {
      return false;
    }
  }

  private Path freeName(String wanted) throws IOException {
    String safe = wanted.replaceAll("[\\p{Cc}/\\\\:]", "_").replaceAll("^[.\\s]+|[.\\s]+$", "");
    String name = safe.isEmpty() ? "attachment" : safe;
    Path file = Files.createDirectories(folder).resolve(name);
    for (int number = 2; Files.exists(file); number++) {
      file = folder.resolve(name.replaceFirst("(\\.[^.]*)?$", "-" + number + "$1"));
    }
    return file;
  }

  private static String required(RpcCall call) {
    if (!call.flag("path")) {
      throw new RefusalException(4015, "path required");
    }
    return call.text("path");
  }
}
