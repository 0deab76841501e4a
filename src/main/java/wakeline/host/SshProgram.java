package wakeline.host;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import wakeline.io.OperatingSystem;
import wakeline.loop.BlockingExecutor;

/**
 * Starts {@code ssh} as the user's terminal would. An app that Finder starts has only the system's
 * folders on its PATH, where a ProxyCommand from Homebrew is not found.
 */
final class SshProgram {
  private static final Set<String> FINDER_PATH = Set.of("/usr/bin", "/bin", "/usr/sbin", "/sbin");

  /** The shell is asked once, on a thread that a cancelled dial does not interrupt. */
  private static final class Shared {
    static final CompletableFuture<SshProgram> PROGRAM =
        CompletableFuture.supplyAsync(
            () -> find(OperatingSystem.current(), System.getenv()),
            new BlockingExecutor("login-shell"));
  }

  private final Optional<String> terminalPath;

  private SshProgram(Optional<String> terminalPath) {
    this.terminalPath = terminalPath;
  }

  /** The first call can block while the user's shell starts. */
  static SshProgram system() {
    return Shared.PROGRAM.join();
  }

  static SshProgram find(OperatingSystem os, Map<String, String> environment) {
    boolean startedByFinder =
        os == OperatingSystem.MAC
            && Stream.of(environment.getOrDefault("PATH", "/bin").split(":"))
                .allMatch(FINDER_PATH::contains);
    return new SshProgram(startedByFinder ? askShell(environment) : Optional.empty());
  }

  /** Prepares a command whose first word is {@code ssh}. */
  ProcessBuilder command(List<String> argv) {
    var command = new ProcessBuilder(argv.toArray(String[]::new));
    // BatchMode does not reach the ssh of a ProxyJump, but the environment does.
    command.environment().put("SSH_ASKPASS_REQUIRE", "force");
    command.environment().put("SSH_ASKPASS", "false");
    terminalPath.ifPresent(
        path -> {
          command.environment().put("PATH", path);
          // The JDK would look for the program on this process's own PATH.
          new LocalHost(Map.of("PATH", path))
              .program(argv.getFirst())
              .ifPresent(program -> command.command().set(0, program.toString()));
        });
    return command;
  }

  private static Optional<String> askShell(Map<String, String> environment) {
    Duration timeout = LoginEnvironment.TIMEOUT.plusSeconds(5);
    try {
      CommandResult result =
          new LocalHost(environment)
              .run(List.of("/bin/sh", "-c", LoginEnvironment.SCRIPT), new byte[0], timeout);
      return LoginEnvironment.parse(result.text()).value("PATH");
    } catch (IOException e) {
      LoggerFactory.getLogger(SshProgram.class)
          .warn("The terminal's PATH is unknown, so ssh runs without it. {}", e.getMessage());
      return Optional.empty();
    }
  }
}
