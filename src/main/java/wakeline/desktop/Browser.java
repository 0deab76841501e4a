package wakeline.desktop;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Locale;

/** The user's web browser. AWT's way of opening it does not mix with JavaFX on Linux. */
public final class Browser {
  private Browser() {}

  /** Opens an http or https address, with no shell in between. */
  public static void open(URI page) throws IOException {
    new ProcessBuilder(command(System.getProperty("os.name"), page))
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
  }

  static List<String> command(String osName, URI page) throws IOException {
    if (!List.of("http", "https").contains(String.valueOf(page.getScheme()))) {
      throw new IOException("Only web addresses are opened.");
    }
    String os = osName.toLowerCase(Locale.ROOT);
    String address = page.toASCIIString();
    if (os.startsWith("windows")) {
      return List.of("rundll32", "url.dll,FileProtocolHandler", address);
    }
    return List.of(os.startsWith("mac") ? "open" : "xdg-open", address);
  }
}
