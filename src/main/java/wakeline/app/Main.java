package wakeline.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import wakeline.cli.Commands;
import wakeline.cli.common.Terminal;
import wakeline.io.OperatingSystem;
import wakeline.net.JvmNetworking;

/**
 * Opens the window, or runs a command. It does not extend {@code Application}, so that a command
 * loads no JavaFX and the window can start from a plain class path.
 */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    JarTimes.restore(System.getProperties());
    Optional<LaunchReason> reason = LaunchReason.of(List.of(args));
    if (reason.isEmpty() && OperatingSystem.current() == OperatingSystem.WINDOWS) {
      WindowsConsole.useUnicode();
    }
    var err = new PrintWriter(System.err, true, UTF_8);
    if (reason.isPresent()) {
      System.exit(WindowLauncher.run(reason.get(), System.getenv(), err));
    }
    JvmNetworking.configure();
    Logging.toStandardError();
    GlibMainLoop.startOnLinuxDesktop(System.getenv());
    UncaughtErrors.exitOnError(err);
    var out = new PrintWriter(System.out, true, UTF_8);
    System.exit(Commands.run(new Terminal(System.in, out, err, System.getenv()), args));
  }
}
