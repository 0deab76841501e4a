package wakeline.download;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.io.CodePoints;

/** Turns a path that an agent wrote into a name that is harmless on every system. */
final class FileNames {
  /** At four bytes each, these fit the 255 bytes that file systems allow. */
  private static final int MAX_CODE_POINTS = 60;

  private static final Pattern EXTENSION = Pattern.compile("\\.\\w{1,10}$");
  private static final Pattern WINDOWS_DEVICE =
      Pattern.compile("(?i)(con|prn|aux|nul|conin\\$|conout\\$|com[\\d¹²³]|lpt[\\d¹²³]) *(\\..*)?");

  private FileNames() {}

  /**
   * The result has no folder, is not hidden, and has no character that could disguise its
   * extension.
   */
  static String safeName(String path) {
    String name =
        path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
            .replaceAll("[\\p{C}\\p{Zl}\\p{Zp}<>:\"|?*]", "_")
            .replaceAll("\\p{Zs}+", " ")
            .replaceAll("^[. -]+|[. ]+$", "");
    Matcher extension = EXTENSION.matcher(name);
    String suffix = extension.find() ? extension.group() : "";
    String stem = name.substring(0, name.length() - suffix.length());
    name = CodePoints.truncate(stem, MAX_CODE_POINTS).replaceFirst("[. ]+$", "") + suffix;
    if (name.isEmpty()) {
      return "file";
    }
    return WINDOWS_DEVICE.matcher(name).matches() ? "_" + name : name;
  }
}
