package wakeline.hermes.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.hermes.rest.SessionToken;
import wakeline.host.HostProcess;
import wakeline.io.AtomicFiles;
import wakeline.net.ConnectFailureException;

/** Reads the output of a starting {@code hermes serve} until it prints its port or exits. */
final class ServerStartupReader {
  private static final Duration START_TIMEOUT = Duration.ofMinutes(3);
  private static final int MAX_LINES = 200;
  private static final Pattern READY =
      Pattern.compile("HERMES_(?:BACKEND|DASHBOARD)_READY port=(\\d{1,5})");

  private final HostProcess process;
  private final SessionToken token;
  private final Path folder;
  private final List<String> output = new ArrayList<>();

  ServerStartupReader(HostProcess process, SessionToken token, Path folder) {
    this.process = process;
    this.token = token;
    this.folder = folder;
  }

  int awaitPort() throws ConnectFailureException, InterruptedException {
    try {
      return process
          .await(this::portIn, START_TIMEOUT)
          .orElseThrow(() -> failure("Hermes did not start (exit " + process.exitStatus() + ")."));
    } catch (TimeoutException e) {
      throw failure("Hermes did not start within " + START_TIMEOUT.toMinutes() + " minutes.");
    }
  }

  private Optional<Integer> portIn(String line) {
    if (output.size() == MAX_LINES) {
      output.removeFirst();
    }
    output.add(token.redact(line));
    Matcher ready = READY.matcher(line);
    return ready.find() ? Optional.of(Integer.parseInt(ready.group(1))) : Optional.empty();
  }

  private ConnectFailureException failure(String what) {
    String message = what + " " + ProgramOutput.quoteEnd(output);
    Path report = folder.resolve("hermes-start.txt");
    try {
      // The output may quote the user's config, and only the owner can read a file written this
      // way.
      AtomicFiles.replace(report, (String.join("\n", output) + "\n").getBytes(UTF_8));
      return new ConnectFailureException(message + " (All of it is in " + report + ".)");
    } catch (IOException notKept) {
      return new ConnectFailureException(message);
    }
  }
}
