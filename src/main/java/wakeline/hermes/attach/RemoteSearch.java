package wakeline.hermes.attach;

import static wakeline.hermes.attach.Attachment.trouble;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.host.Host;
import wakeline.host.HostProcess;
import wakeline.link.Passage;
import wakeline.link.Route;
import wakeline.link.TroubleException;

/** Looks on another machine for a running gateway, and then for a dashboard. It starts neither. */
final class RemoteSearch implements Attachment.Search {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final String MARK = "wakeline-install";

  /** A command over SSH gets a bare PATH. One line, because csh cannot pass on a quoted newline. */
  private static final String LOCATE =
      "home=${HERMES_HOME:-$HOME/.hermes}; PATH="
          + Stream.of(
                  LocalInstall.USER_FOLDERS.stream().map(folder -> "$HOME/" + folder),
                  LocalInstall.HERMES_FOLDERS.stream().map(folder -> "$home/" + folder),
                  Stream.of("$PATH"),
                  LocalInstall.SYSTEM_FOLDERS.stream())
              .flatMap(folders -> folders)
              .collect(Collectors.joining(":"))
          + "; printf '\\n%s\\t%s\\t%s\\t%s\\n' "
          + MARK
          + " \"$(command -v hermes)\" \"$HOME\" \"$home\"";

  private final Host host;
  private final String profile;
  private final int dashboardPort;
  private final GatewayFinder gateway = new GatewayFinder();

  /**
   * What the remote shell knows.
   *
   * @param program empty if there is none
   */
  private record Install(String program, String userHome, String hermesHome) {
    static Optional<Install> parse(String line) {
      String[] fields = line.split("\t", -1);
      return fields.length == 4 && fields[0].equals(MARK)
          ? Optional.of(new Install(fields[1], fields[2], fields[3]))
          : Optional.empty();
    }

    /** A service may have a HERMES_HOME that this shell was never told of. */
    boolean serves(String home, String profile) {
      String root = home.replaceFirst("/profiles/" + profile + "$", "");
      return home.equals(hermesHome)
          || (!root.matches(".*/profiles/[^/]+")
              && (root.equals(hermesHome) || root.startsWith(userHome + "/")));
    }
  }

  RemoteSearch(Host host, String profile, int dashboardPort) {
    this.host = host;
    this.profile = profile;
    this.dashboardPort = dashboardPort;
  }

  @Override
  public Backend run() throws TroubleException, InterruptedException {
    Optional<Backend> found = gateway.findAgain();
    if (found.isPresent()) {
      return found.get();
    }
    Install install = locate(host);
    String name = HermesProgram.profile(profile, install.hermesHome());
    if (!install.program().isEmpty()) {
      found = gateway.find(new HermesProgram(host, install.program(), name));
    }
    return found.isPresent() ? found.get() : dashboard(install, name);
  }

  /** The path of the {@code hermes} program on that machine, if its user has one. */
  static Optional<String> program(Host host) throws TroubleException, InterruptedException {
    return Optional.of(locate(host).program()).filter(path -> !path.isEmpty());
  }

  private static Install locate(Host host) throws TroubleException, InterruptedException {
    try (HostProcess shell = HermesProgram.start(host.command(List.of("sh", "-c", LOCATE)))) {
      return shell
          .await(Install::parse, PATIENCE)
          .orElseThrow(
              () -> trouble("SSH could not run a command. " + Output.lastWords(shell.errors())));
    } catch (TimeoutException e) {
      throw trouble("SSH did not answer in time. Is your VPN up?");
    }
  }

  private Backend dashboard(Install install, String name) throws TroubleException {
    Route route = host.loopback(dashboardPort);
    try (Passage passage = route.open()) {
      var token = Dashboard.tokenAt(passage, home -> install.serves(home, name));
      if (token.isPresent()) {
        // Closed or silent, the port is only looked at again: nothing is started in its place.
        return new Dashboard(route, token.get(), () -> false);
      }
    } catch (TroubleException silent) {
      throw trouble(
          silent.trouble().sentence()
              + (install.program().isEmpty()
                  ? " This SSH user has no hermes program: install it, or log in as its owner."
                  : " On that machine, run: hermes dashboard --no-open"));
    }
    throw trouble(
        "Port %d there is taken by a server that gives this user no token. Connect to it with its token or password, or stop it and run: hermes dashboard --no-open"
            .formatted(dashboardPort));
  }
}
