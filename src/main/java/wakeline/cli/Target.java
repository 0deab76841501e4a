package wakeline.cli;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import wakeline.hermes.SessionToken;
import wakeline.link.GatewayAddress;

/** The options that say which gateway a command acts on. A bad one is a wrong call. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class Target {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--url",
      paramLabel = "URL",
      scope = ScopeType.INHERIT,
      description = "The gateway's address. Its token is read from WAKELINE_TOKEN.")
  private String url = "";

  GatewayAddress address() {
    if (url.isEmpty()) {
      throw new ParameterException(command.commandLine(), "Name a gateway with --url URL.");
    }
    try {
      return GatewayAddress.parse(url);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(command.commandLine(), "--url: " + e.getMessage());
    }
  }

  SessionToken token(Terminal terminal) {
    try {
      String given = terminal.environment().getOrDefault("WAKELINE_TOKEN", "");
      return new SessionToken(given.isBlank() ? GatewayAddress.tokenIn(url).orElse("") : given);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(command.commandLine(), "WAKELINE_TOKEN: " + e.getMessage());
    }
  }
}
