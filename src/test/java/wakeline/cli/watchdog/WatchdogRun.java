package wakeline.cli.watchdog;

import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Map;
import wakeline.cli.Commands;
import wakeline.cli.common.Terminal;

/** What one run of {@code wakeline watchdog} left behind. */
record WatchdogRun(int exit, String out, String err) {

  /** Runs the command with arguments that hold no spaces. */
  static WatchdogRun of(String token, String arguments) {
    return of(Map.of("WAKELINE_TOKEN", token), arguments);
  }

  static WatchdogRun of(Map<String, String> variables, String arguments) {
    var environment = new HashMap<>(variables);
    environment.putIfAbsent("WAKELINE_HOME", "target/watchdog-run");
    var out = new StringWriter();
    var err = new StringWriter();
    var terminal =
        new Terminal(
            InputStream.nullInputStream(), new PrintWriter(out), new PrintWriter(err), environment);
    int exit = Commands.run(terminal, ("watchdog " + arguments).strip().split(" "));
    return new WatchdogRun(exit, out.toString().strip(), err.toString());
  }
}
