package wakeline.hermes.discovery;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.file.Files;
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
import wakeline.net.ConnectFailureException;

/** Listens to a starting {@code hermes serve} until it names its port or gives up. */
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
    try {
      Files.createDirectories(folder);
      // A temporary file is the owner's alone, and an error may quote the user's config.
      Path draft = Files.write(Files.createTempFile(folder, "start", ""), output);
      Path report = Files.move(draft, folder.resolve("hermes-start.txt"), REPLACE_EXISTING);
      return BackendLocator.failure(message + " (All of it is in " + report + ".)");
    } catch (IOException notKept) {
      return BackendLocator.failure(message);
    }
  }
}
