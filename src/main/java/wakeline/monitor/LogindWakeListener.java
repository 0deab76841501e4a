package wakeline.monitor;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.loop.Cancellable;

/**
 * Hears logind's {@code PrepareForSleep} through GLib's {@code gdbus}, which any user may run.
 * Without that program, a bus or logind, it hears nothing.
 */
final class LogindWakeListener {
  private static final Logger LOG = LoggerFactory.getLogger(LogindWakeListener.class);

  /** The shell ends gdbus when its input closes, so not even a killed JVM leaves it behind. */
  private static final String SCRIPT =
      """
      gdbus monitor --system --dest org.freedesktop.login1 --object-path /org/freedesktop/login1 &
      exec >&-
      read -r line
      kill $!
      wait
      """;

  private static final String WOKE = "org.freedesktop.login1.Manager.PrepareForSleep (false,)";

  private LogindWakeListener() {}

  /** Listens on the system bus that the environment, with these additions, names. */
  static Cancellable listen(Map<String, String> environment, Runnable onWake) {
    var command = new ProcessBuilder("/bin/sh", "-c", SCRIPT).redirectError(Redirect.DISCARD);
    command.environment().putAll(environment);
    try {
      Process shell = command.start();
      Thread.ofPlatform().name("monitor-logind").daemon().start(() -> read(shell, onWake));
      return () -> end(shell);
    } catch (IOException e) {
      LOG.debug("Cannot listen to logind", e);
      return Cancellable.NONE;
    }
  }

  private static void read(Process shell, Runnable onWake) {
    try (BufferedReader lines = shell.inputReader()) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (line.endsWith(WOKE)) {
          onWake.run();
        }
      }
    } catch (IOException e) {
      LOG.debug("Stopped listening to logind", e);
    }
    end(shell);
  }

  private static void end(Process shell) {
    try {
      shell.getOutputStream().close();
    } catch (IOException e) {
      LOG.debug("The logind listener had already ended", e);
    }
  }
}
