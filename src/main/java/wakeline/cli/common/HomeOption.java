package wakeline.cli.common;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;

/** The third kind of target, for commands that can work through a gateway's files alone. */
@SuppressWarnings("NullAway.Init")
public // picocli sets the fields.
final class HomeOption {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--home",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description =
          "A home on this machine: Hermes's, such as ~/.hermes, through its files alone, or Kurahi's.")
  private String folder = "";

  /**
   * The Hermes home, or empty if the other target leads to the gateway. Exactly one option names
   * it. The folder need not exist: what that means is the command's to say.
   */
  public Optional<GatewayHome> resolveHome(GatewayOptions other, Terminal terminal) {
    if (folder.isEmpty() != other.isGiven()) {
      throw usageError("Name a gateway with one of --url URL, --connection NAME and --home DIR.");
    }
    if (folder.isEmpty()) {
      return Optional.empty();
    }
    var here = new LocalHost(terminal.environment());
    return Optional.of(new GatewayHome(here, resolve(here).toString()))
        .filter(home -> !other.adopts(home));
  }

  /** Neither a unit file nor {@code --home=~/.hermes} gets its tilde expanded by a shell. */
  private Path resolve(LocalHost here) {
    try {
      Path path =
          here.home()
              .filter(_ -> folder.startsWith("~/"))
              .map(home -> home.resolve(folder.substring(2)))
              .orElseGet(() -> Path.of(folder))
              .toAbsolutePath();
      if (Files.isRegularFile(path)) {
        throw usageError("--home takes the folder, and " + path + " is a file.");
      }
      return path;
    } catch (InvalidPathException e) {
      throw usageError("--home: that is not a path (" + e.getReason() + ").");
    }
  }

  private ParameterException usageError(String message) {
    return new ParameterException(command.commandLine(), message);
  }
}
