package wakeline.hermes.discovery;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import wakeline.host.GatewayHome;
import wakeline.host.Host;
import wakeline.host.LocalHost;
import wakeline.io.UserFacingException;

/** Finds a profile's folder from the environment of the user who logs in. */
public final class ProfileHomes {
  private static final Duration COMMAND_TIMEOUT = Duration.ofSeconds(30);
  private static final String MARK = "wakeline-home:";
  private static final String PRINT_HOME =
      "printf '\\n%s%s\\n' " + MARK + " \"${HERMES_HOME:-$HOME/.hermes}\"";

  private ProfileHomes() {}

  /** An empty profile means the one that the environment selects. */
  public static GatewayHome local(LocalHost host, String profile) throws IOException {
    Path home =
        new LocalInstall(host, profile)
            .profileHome()
            .orElseThrow(
                () -> new UserFacingException("Neither HERMES_HOME nor a home folder is set."));
    return new GatewayHome(host, home.toString());
  }

  /** Asks the other machine's shell, which blocks. */
  public static GatewayHome remote(Host host, String profile) throws IOException {
    String home =
        host.run(List.of("sh", "-c", PRINT_HOME), new byte[0], COMMAND_TIMEOUT)
            .text()
            .lines()
            .filter(line -> line.startsWith(MARK))
            .map(line -> line.substring(MARK.length()))
            .findFirst()
            .orElseThrow(
                () -> new UserFacingException("The SSH login has no shell to run commands in."));
    String name = HermesProgram.profile(profile, home);
    String root = home.replaceFirst("(/profiles/[^/]+)?/?$", "");
    return new GatewayHome(host, name.equals("default") ? root : root + "/profiles/" + name);
  }
}
