package wakeline.chat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** Recognises the image formats that models accept, by a file's bytes and not by its name. */
final class MediaTypes {
  private static final int HEADER_BYTES = 12;

  private MediaTypes() {}

  static String of(byte[] content) {
    String head = new String(content, 0, Math.min(HEADER_BYTES, content.length), ISO_8859_1);
    if (head.startsWith("\211PNG\r\n")) {
      return "image/png";
    }
    if (head.startsWith("\377\330\377")) {
      return "image/jpeg";
    }
    if (head.startsWith("GIF87a") || head.startsWith("GIF89a")) {
      return "image/gif";
    }
    return head.startsWith("RIFF") && head.startsWith("WEBP", 8)
        ? "image/webp"
        : "application/octet-stream";
  }
}
