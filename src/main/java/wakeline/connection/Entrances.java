package wakeline.connection;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import wakeline.desktop.Secrets;
import wakeline.hermes.Credentials;
import wakeline.hermes.HermesEntrance;
import wakeline.hermes.Login;
import wakeline.hermes.SessionToken;
import wakeline.hermes.attach.SshHermes;
import wakeline.host.Site;
import wakeline.host.SshRoute;
import wakeline.link.DirectRoute;
import wakeline.link.GatewayAddress;
import wakeline.link.Route;
import wakeline.monitor.OnlyOnNetworks;

/** Joins each of a connection's ways to its sign-in. This reads the keychain, so it blocks. */
final class Entrances implements AutoCloseable {
  private final SavedConnection saved;
  private final Surroundings surroundings;
  private final Supplier<Secrets> secrets;
  private final List<SshHermes> remote = new CopyOnWriteArrayList<>();
  private final Supplier<Login> login;

  Entrances(
      SavedConnection saved,
      Surroundings surroundings,
      Supplier<Secrets> secrets,
      Supplier<Login> login) {
    this.saved = saved;
    this.login = login;
    this.surroundings = surroundings;
    this.secrets = secrets;
  }

  HermesEntrance of(Way way) throws IOException {
    return switch (way) {
      case Way.Direct(GatewayAddress address) -> new HermesEntrance(direct(address), credentials());
      case Way.Ssh ssh when findsItsOwnToken() -> {
        var hermes = new SshHermes(ssh.target(), saved.profile(), ssh.port());
        remote.add(hermes);
        yield hermes.entrance();
      }
      case Way.Ssh ssh -> new HermesEntrance(new SshRoute(ssh.target(), ssh.port()), credentials());
      case Way.ThisComputer _ -> surroundings.localHermes(saved.profile()).entrance();
    };
  }

  Optional<Site.Finder> site() {
    return Sites.of(saved, surroundings.here());
  }

  Login login() {
    return login.get();
  }

  @Override
  public void close() {
    remote.forEach(SshHermes::close);
  }

  private Route direct(GatewayAddress address) throws IOException {
    var route =
        new DirectRoute(
            address,
            saved.security().trust(),
            ProxyHeaders.forAddress(read(Secret.HEADERS), address));
    return new OnlyOnNetworks(route, address, saved.security().networksOf(address));
  }

  private boolean findsItsOwnToken() throws IOException {
    return saved.security().signIn() == Security.SignIn.TOKEN && read(Secret.TOKEN).isEmpty();
  }

  private Credentials credentials() throws IOException {
    return saved.security().signIn() == Security.SignIn.TOKEN
        ? new SessionToken(read(Secret.TOKEN))
        : login();
  }

  private String read(Secret secret) throws IOException {
    return secrets.get().get(secret.keyFor(saved)).orElse("");
  }
}
