package wakeline.hermes.discovery;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.host.Host;
import wakeline.host.ShellScript;
import wakeline.host.SshErrorParser;
import wakeline.io.Errors;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.Remedy;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/**
 * The Hermes of another machine, as its login shell reports it.
 *
 * @param path the program's, or empty if there is none
 */
public record RemoteInstall(
    Host host, String profile, int dashboardPort, String path, String userHome, String hermesHome)
    implements InstalledHermes {
  /**
   * The account's own PATH comes first, and then the usual places. A virtual environment can be
   * anywhere, but a gateway that has run from one has recorded its command.
   */
  private static final ShellScript LOCATE =
      new ShellScript(
          """
          home=${HERMES_HOME:-$HOME/.hermes}
          PATH="$PATH:%s:/etc/profiles/per-user/$USER/bin"
          program=${WAKELINE_HERMES:-$(command -v hermes)}
          if [ -z "$program" ]; then
            ran=$(sed -n 's/.*"argv": *\\["\\([^"]*\\)".*/\\1/p' "$home/gateway_state.json" 2>/dev/null)
            for it in "${ran%%/*}" "${ran%%/lib/python*}/bin" "${ran%%/hermes_cli/*}/venv/bin" "${ran%%/hermes_cli/*}/.venv/bin"; do
              case $it in /?*) [ ! -f "$it/hermes" ] || program=$it/hermes ;; esac
            done
          fi
          part program; printf %%s "$program"
          part user; printf %%s "$HOME"
          part home; printf %%s "$home"
          """
              .formatted(
                  Stream.of(
                          LocalInstall.USER_FOLDERS.stream().map(folder -> "$HOME/" + folder),
                          LocalInstall.HERMES_FOLDERS.stream().map(folder -> "$home/" + folder),
                          LocalInstall.HERMES_FOLDERS.stream().map(it -> "$HOME/.hermes/" + it),
                          LocalInstall.SYSTEM_FOLDERS.stream())
                      .flatMap(folders -> folders)
                      .collect(Collectors.joining(":"))));

  static RemoteInstall find(Host host, String profile, int dashboardPort)
      throws ConnectFailureException, InterruptedException {
    ShellScript.Output found = locate(host);
    String home = found.text("home");
    return new RemoteInstall(
        host,
        HermesProgram.profile(profile, home),
        dashboardPort,
        found.text("program"),
        found.text("user"),
        home);
  }

  /** Returns the path of the {@code hermes} program on that machine, if its user has one. */
  public static Optional<String> findProgram(Host host)
      throws ConnectFailureException, InterruptedException {
    return Optional.of(locate(host).text("program")).filter(path -> !path.isEmpty());
  }

  private static ShellScript.Output locate(Host host)
      throws ConnectFailureException, InterruptedException {
    try {
      return LOCATE.run(host, List.of());
    } catch (ConnectFailureException e) {
      throw e;
    } catch (IOException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw new ConnectFailureException(Errors.message(e));
    }
  }

  @Override
  public Optional<HermesProgram> program() {
    return path.isEmpty() ? Optional.empty() : Optional.of(new HermesProgram(host, path, profile));
  }

  @Override
  public Backend standalone() throws ConnectFailureException {
    Route route = host.loopback(dashboardPort);
    try (OpenRoute openRoute = route.open()) {
      var token = DashboardServer.tokenAt(openRoute, this::serves);
      if (token.isPresent()) {
        // Nothing is started in its place, so a frozen server needs no different handling.
        return new DashboardServer(route, token.get(), () -> false);
      }
    } catch (ConnectFailureException silent) {
      throw new ConnectFailureException(
          path.isEmpty()
              ? new ConnectFailure(
                  ConnectFailure.Kind.WRONG_SERVER,
                  silent.getMessage()
                      + " This SSH user has no hermes program: install it, or log in as its owner.")
              : ConnectFailure.network(
                      (SshErrorParser.isPortClosed(silent.failure())
                              ? "No chat server runs on port " + dashboardPort + "."
                              : silent.getMessage())
                          + " On that machine, run: hermes dashboard --no-open")
                  .with(Remedy.START_SERVER));
    }

    throw new ConnectFailureException(
        ConnectFailure.network(
                "Port %d there is taken by a server that gives this user no token. Connect to it with its token or password, or stop it and run: hermes dashboard --no-open"
                    .formatted(dashboardPort))
            .with(Remedy.ENTER_TOKEN));
  }

  /** A service may have a HERMES_HOME that this shell does not know. */
  private boolean serves(String home) {
    String root = home.replaceFirst("/profiles/" + profile + "$", "");
    return home.equals(hermesHome)
        || (!root.matches(".*/profiles/[^/]+")
            && (root.equals(hermesHome) || root.startsWith(userHome + "/")));
  }
}
