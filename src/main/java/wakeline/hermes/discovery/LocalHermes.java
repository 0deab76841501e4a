package wakeline.hermes.discovery;

import static wakeline.hermes.discovery.BackendLocator.failure;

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
  private final BackendLocator locator = new BackendLocator(new LocalSearch());

  /**
   * Touches nothing yet.
   *
   * @param environment says where to look, and is what Hermes runs with; {@code WAKELINE_HERMES}
   *     names the program outright, and {@code WAKELINE_HERMES_PORT} stands in for port 9119
   * @param ownFolder gets the output of a Hermes that fails to start
   * @param profile empty for the default one
   */
  public LocalHermes(Map<String, String> environment, Path ownFolder, String profile) {
    this.install = new LocalInstall(new LocalHost(environment), profile);
    this.ownFolder = ownFolder;
  }

  /** Blocks for a second or two, and starts neither a gateway nor a server. */
  public LocalDetection detect() {
    Optional<HermesProgram> program = Optional.empty();
    try {
      program = install.program();
      if (ownServerRuns()
          || (program.isPresent() && GatewayFinder.isRunning(program.get()))
          || dashboard().isPresent()) {
        return new LocalDetection(Kind.RUNNING, "Hermes is running on this computer.");
      }
      return program.isPresent()
          ? new LocalDetection(
              Kind.INSTALLED, "Hermes is installed. Wakeline starts it when you connect.")
          : new LocalDetection(Kind.ABSENT, install.whyNoProgram());
    } catch (ConnectFailureException e) {
      return new LocalDetection(
          program.isPresent() ? Kind.INSTALLED : Kind.ABSENT, e.failure().message());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new LocalDetection(
          program.isPresent() ? Kind.INSTALLED : Kind.ABSENT, "The look was abandoned.");
    }
  }

  /** Finds or starts the backend on each dial and request, so the link recovers by itself. */
  public HermesEndpoint endpoint() {
    return locator.endpoint();
  }

  /** Ends what was started here, without waiting for it. What was only found is left running. */
  @Override
  public void close() {
    locator.close();
  }

  private final class LocalSearch implements BackendLocator.Search {
    private final GatewayFinder gateway =
        new GatewayFinder(() -> ProfileHomes.local(install.host(), install.chosenProfile()));

    @Override
    public Backend run() throws ConnectFailureException, InterruptedException {
      Optional<Backend> found = gateway.findAgain();
      if (found.isPresent()) {
        return found.get();
      }
      Optional<HermesProgram> program = install.program();
      if (program.isPresent()) {
        found = gateway.find(program.get());
      }
      return found.isPresent() ? found.get() : standalone();
    }

    @Override
    public Backend standalone() throws ConnectFailureException, InterruptedException {
      Optional<Backend> found = dashboard();
      return found.isPresent()
          ? found.get()
          : ManagedServer.start(
              install,
              install.program().orElseThrow(() -> failure(install.whyNoProgram())),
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

  /** Silence on a {@code recorded} port is a frozen Hermes. On another it may be any program. */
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
