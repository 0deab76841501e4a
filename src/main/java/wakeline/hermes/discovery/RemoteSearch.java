package wakeline.hermes.discovery;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.host.Host;
import wakeline.host.ShellScript;
import wakeline.io.Errors;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/** Looks on another machine for a gateway, and then for a running dashboard. */
public final class RemoteSearch implements BackendLocator.Search {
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

  private final Host host;
  private final String profile;
  private final int dashboardPort;
  private final GatewayFinder gateway;

  /**
   * Holds what the remote shell reports.
   *
   * @param program empty if there is none
   */
  private record Install(String program, String userHome, String hermesHome) {
    /** A service may have a HERMES_HOME that this shell does not know. */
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
    this.gateway = new GatewayFinder(() -> ProfileHomes.remote(host, profile));
  }

  @Override
  public Backend run() throws ConnectFailureException, InterruptedException {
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

  @Override
  public Backend standalone() throws ConnectFailureException, InterruptedException {
    Install install = locate(host);
    return dashboard(install, HermesProgram.profile(profile, install.hermesHome()));
  }

  /** Returns the path of the {@code hermes} program on that machine, if its user has one. */
  public static Optional<String> program(Host host)
      throws ConnectFailureException, InterruptedException {
    return Optional.of(locate(host).program()).filter(path -> !path.isEmpty());
  }

  private static Install locate(Host host) throws ConnectFailureException, InterruptedException {
    try {
      ShellScript.Output found = LOCATE.run(host, List.of());
      return new Install(found.text("program"), found.text("user"), found.text("home"));
    } catch (ConnectFailureException e) {
      throw e;
    } catch (IOException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw new ConnectFailureException(Errors.message(e));
    }
  }

  private Backend dashboard(Install install, String name) throws ConnectFailureException {
    Route route = host.loopback(dashboardPort);
    try (OpenRoute openRoute = route.open()) {
      var token = DashboardServer.tokenAt(openRoute, home -> install.serves(home, name));
      if (token.isPresent()) {
        // Nothing is started in its place, so a frozen server needs no different handling.
        return new DashboardServer(route, token.get(), () -> false);
      }
    } catch (ConnectFailureException silent) {
      throw new ConnectFailureException(
          silent.getMessage()
              + (install.program().isEmpty()
                  ? " This SSH user has no hermes program: install it, or log in as its owner."
                  : " On that machine, run: hermes dashboard --no-open"));
    }
    throw new ConnectFailureException(
        "Port %d there is taken by a server that gives this user no token. Connect to it with its token or password, or stop it and run: hermes dashboard --no-open"
            .formatted(dashboardPort));
  }
}
