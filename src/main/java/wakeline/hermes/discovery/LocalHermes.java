package wakeline.hermes.discovery;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import wakeline.gateway.LocalDetection;
import wakeline.gateway.LocalDetection.Kind;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.host.LocalHost;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/**
 * The Hermes on this computer: a running gateway, or else a running dashboard of this user, or else
 * a {@code hermes serve} that is started for the purpose.
 */
public final class LocalHermes implements AutoCloseable {
  private final LocalInstall install;
  private final Path ownFolder;
  private final BackendLocator locator;

  /**
   * Creates the object without touching the machine.
   *
   * @param environment says where to look, and is what Hermes runs with; {@code WAKELINE_HERMES}
   *     names the program outright, and {@code WAKELINE_HERMES_PORT} stands in for port 9119
   * @param ownFolder gets the output of a Hermes that fails to start
   * @param profile empty for the default one
   */
  public LocalHermes(Map<String, String> environment, Path ownFolder, String profile) {
    this.install = new LocalInstall(new LocalHost(environment), profile);
    this.ownFolder = ownFolder;
    this.locator =
        new BackendLocator(Install::new, () -> ProfileHomes.local(install.host(), profile));
  }

  public boolean isInstalled() {
    try {
      return install.program().isPresent();
    } catch (ConnectFailureException e) {
      return false;
    }
  }

  /** Blocks for a second or two, and starts neither a gateway nor a server. */
  public LocalDetection detect() {
    Kind kind = Kind.ABSENT;
    try {
      Optional<HermesProgram> program = install.program();
      kind = program.isPresent() ? Kind.INSTALLED : Kind.ABSENT;
      if (ownServerRuns()
          || (program.isPresent() && GatewayFinder.isRunning(program.get()))
          || dashboard().isPresent()) {
        return new LocalDetection(Kind.RUNNING, "Hermes is running on this computer.");
      }
      String installed = "Hermes is installed. Wakeline starts it when you connect.";
      return new LocalDetection(kind, program.isPresent() ? installed : install.whyNoProgram());
    } catch (ConnectFailureException e) {
      return new LocalDetection(kind, e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new LocalDetection(kind, "The look was abandoned.");
    }
  }

  public HermesEndpoint endpoint() {
    return locator.endpoint();
  }

  @Override
  public void close() {
    locator.close();
  }

  private final class Install implements InstalledHermes {
    @Override
    public Optional<HermesProgram> program() throws ConnectFailureException {
      return install.program();
    }

    @Override
    public Backend standalone() throws ConnectFailureException, InterruptedException {
      Optional<Backend> found = dashboard();
      return found.isPresent()
          ? found.get()
          : ManagedServer.start(
              install,
              program().orElseThrow(() -> new ConnectFailureException(install.whyNoProgram())),
              ownFolder);
    }
  }

  private boolean ownServerRuns() {
    return locator.backend().orElse(null) instanceof ManagedServer own && own.process().isAlive();
  }

  private Optional<Backend> dashboard() throws ConnectFailureException, InterruptedException {
    Optional<Integer> recorded = install.recordedPort();
    Optional<Backend> found =
        recorded.isPresent() ? dashboardAt(recorded.get(), true) : Optional.empty();
    return found.isPresent() ? found : dashboardAt(install.usualPort(), false);
  }

  /** A {@code recorded} port that is silent has a frozen Hermes. Another may have any program. */
  private Optional<Backend> dashboardAt(int port, boolean recorded)
      throws ConnectFailureException, InterruptedException {
    LocalHost host = install.host();
    Route route = host.loopback(port);
    try (OpenRoute openRoute = route.open()) {
      return DashboardServer.tokenAt(openRoute, install::serves)
          .map(token -> new DashboardServer(route, token, () -> host.listens(port)));
    } catch (ConnectFailureException silent) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      if (recorded && host.listens(port)) {
        throw DashboardServer.notAnswering();
      }
      return Optional.empty();
    }
  }
}
