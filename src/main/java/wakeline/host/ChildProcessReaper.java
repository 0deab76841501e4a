package wakeline.host;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;

/**
 * Ends a local process when this JVM ends, however it ends. No shutdown hook runs after {@code kill
 * -9}, but the system always closes a dead process's pipes, so a small shell waits on one.
 */
public final class ChildProcessReaper implements AutoCloseable {
  /**
   * Sends TERM, and KILL five seconds later. It spares the process's children, because one may be a
   * gateway that is meant to stay. It survives a Ctrl-C or hang-up of the JVM's process group.
   */
  private static final String POSIX =
      """
      trap '' INT HUP TERM
      read -r line
      kill "$1" && kill -CONT "$1"
      for second in 1 2 3 4 5; do kill -0 "$1" || exit; command -p sleep 1; done
      kill -KILL "$1"
      """;

  private final Process watcher;

  private ChildProcessReaper(Process watcher) {
    this.watcher = watcher;
  }

  public static ChildProcessReaper watch(LocalHost host, ProcessHandle process) throws IOException {
    String pid = String.valueOf(process.pid());
    // On Windows the program is a launcher, and the work is done by its child.
    List<String> argv =
        host.isWindows()
            ? List.of("cmd.exe", "/d", "/c", "set /p line= & taskkill /t /f /pid " + pid)
            : List.of("/bin/sh", "-c", POSIX, "wakeline-tether", pid);
    Process watcher =
        host.command(argv).redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD).start();
    // An ended process's id can be reused, so the watcher is killed without closing its pipe.
    var _ = process.onExit().thenRun(watcher.toHandle()::destroyForcibly);
    return new ChildProcessReaper(watcher);
  }

  /** Ends the process in the same way, without waiting for it. */
  @Override
  public void close() {
    try {
      watcher.getOutputStream().close();
    } catch (IOException alreadyGone) {
      // The watcher has exited, which it does only after the process.
    }
  }
}
