package wakeline.desktop;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import wakeline.io.OperatingSystem;
import wakeline.io.UserFacingException;

/** Opens the user's browser, mailer or file manager. AWT's API for that conflicts with JavaFX. */
public final class Browser {
  private static final List<String> SCHEMES = List.of("http", "https", "mailto");

  private Browser() {}

  /** Opens an http, https or mailto address, with no shell in between. */
  public static void open(URI page) throws IOException {
    start(command(OperatingSystem.current(), page));
  }

  public static void showFolder(Path folder) throws IOException {
    start(openCommand(OperatingSystem.current(), folder.toUri()));
  }

  static List<String> command(OperatingSystem os, URI page) throws IOException {
    if (!SCHEMES.contains(String.valueOf(page.getScheme()).toLowerCase(Locale.ROOT))) {
      throw new UserFacingException("Only web and mail addresses are opened.");
    }
    return openCommand(os, page);
  }

  private static List<String> openCommand(OperatingSystem os, URI target) {
    String address = target.toASCIIString();
    return switch (os) {
      case LINUX -> List.of("xdg-open", address);
      case MAC -> List.of("open", address);
      case WINDOWS -> List.of("rundll32", "url.dll,FileProtocolHandler", address);
    };
  }

  private static void start(List<String> command) throws IOException {
    new ProcessBuilder(command)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
  }
}
