package wakeline.app;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.time.Duration;
import java.util.Map;
import org.slf4j.LoggerFactory;
import wakeline.io.OperatingSystem;
import wakeline.loop.BlockingExecutor;

/**
 * Lets a long-running command see the desktop's proxy settings change. On Linux the JDK reads them
 * through GLib, which keeps its first answer unless its main loop runs. In the window, GTK runs it.
 */
final class GlibMainLoop {
  /** Most commands end before this, and never load the library. */
  private static final Duration DELAY = Duration.ofSeconds(3);

  private GlibMainLoop() {}

  static void startOnLinuxDesktop(Map<String, String> environment) {
    if (OperatingSystem.current() == OperatingSystem.LINUX
        && environment.containsKey("XDG_CURRENT_DESKTOP")) {
      BlockingExecutor.start("glib", GlibMainLoop::run);
    }
  }

  private static void run() {
    try {
      Thread.sleep(DELAY);
      NativeLibrary glib = NativeLibrary.getInstance("libglib-2.0.so.0");
      Pointer loop = glib.getFunction("g_main_loop_new").invokePointer(new Object[] {null, 0});
      glib.getFunction("g_main_loop_run").invokeVoid(new Object[] {loop});
    } catch (InterruptedException | UnsatisfiedLinkError e) {
      LoggerFactory.getLogger(GlibMainLoop.class)
          .debug("The desktop's proxy settings are not followed", e);
    }
  }
}
