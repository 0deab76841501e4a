package wakeline.connection;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import wakeline.desktop.keychain.SecretStore;
import wakeline.hermes.auth.HermesSignIn;
import wakeline.hermes.discovery.SshHermes;
import wakeline.hermes.rest.Credentials;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.SessionToken;
import wakeline.host.Site;
import wakeline.host.SshRoute;
import wakeline.kurahi.client.KurahiEndpoint;
import wakeline.kurahi.client.OwnerToken;
import wakeline.kurahi.health.KurahiHome;
import wakeline.monitor.SavedNetworkCheck;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.PlainHttpPolicy;
import wakeline.net.Remedy;
import wakeline.net.proxy.ProxyResolver;
import wakeline.net.route.DirectRoute;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;

/** Joins each of a connection's ways to its sign-in. This reads the keychain, so it blocks. */
final class Entrances implements AutoCloseable {
  private final SavedConnection saved;
  private final Surroundings surroundings;
  private final Supplier<SecretStore> secrets;
  private final List<SshHermes> remote = new CopyOnWriteArrayList<>();
  private final Supplier<HermesSignIn> signIn;
  private final Remedy.Advice advice;

  Entrances(
      SavedConnection saved,
      Surroundings surroundings,
      Supplier<SecretStore> secrets,
      Supplier<HermesSignIn> signIn,
      Remedy.Advice advice) {
    this.advice = advice;
    this.saved = saved;
    this.signIn = signIn;
    this.surroundings = surroundings;
    this.secrets = secrets;
  }

  /** Reads nothing until the door is used. */
  Door door(Way way) {
    return switch (saved.product()) {
      case HERMES -> new HermesDoor(new DeferredEntrance(() -> of(way)), saved.profile());
      case KURAHI ->
          new Door.ToKurahi(
              new KurahiEndpoint(() -> openKurahi(way), new OwnerToken(() -> ownerToken(way))));
    };
  }

  HermesEndpoint of(Way way) throws IOException {
    return switch (way) {
      case Way.Direct(GatewayAddress address) -> new HermesEndpoint(direct(address), credentials());
      case Way.Ssh ssh when findsItsOwnToken() -> {
        var hermes = new SshHermes(ssh.target(), saved.profile(), ssh.port());
        remote.add(hermes);
        yield hermes.endpoint();
      }
      case Way.Ssh ssh ->
          new HermesEndpoint(new SshRoute(ssh.target(), ssh.port()).with(advice), credentials());
      case Way.ThisComputer _ -> surroundings.localHermes(saved.profile()).endpoint();
    };
  }

  Optional<Site.Finder> site() {
    return Sites.of(saved, surroundings.here());
  }

  HermesSignIn signIn() {
    return signIn.get();
  }

  @Override
  public void close() {
    remote.forEach(SshHermes::close);
  }

  private OpenRoute openKurahi(Way way) throws ConnectFailureException {
    Route route;
    try {
      route =
          switch (way) {
            case Way.Direct(GatewayAddress address) -> direct(address);
            case Way.Ssh ssh -> new SshRoute(ssh.target(), ssh.port());
            case Way.ThisComputer _ ->
                KurahiHome.route(KurahiHome.local(surroundings.here(), saved.profile()));
          };
    } catch (IOException | IllegalArgumentException e) {
      throw new ConnectFailureException(ConnectFailure.network(String.valueOf(e.getMessage())));
    }
    return route.open();
  }

  /** A token from a machine's own file goes only to that machine, never to another of the ways. */
  private String ownerToken(Way way) throws IOException {
    String typed = read(Secret.TOKEN);
    Optional<Site.Finder> files = Sites.by(way, saved, surroundings.here());
    return typed.isEmpty() && files.isPresent() ? KurahiHome.token(files.get().find()) : typed;
  }

  private Route direct(GatewayAddress address) throws IOException {
    Security security = saved.security();
    return new DirectRoute(
            address,
            security.trust(),
            ProxyHeaders.forAddress(read(Secret.HEADERS), address),
            ProxyResolver.system(),
            new PlainHttpPolicy(
                security.allowsPlainHttp(address),
                new SavedNetworkCheck(address, security.networksOf(address))))
        .with(advice);
  }

  private boolean findsItsOwnToken() throws IOException {
    return saved.security().signIn() == Security.SignIn.TOKEN && read(Secret.TOKEN).isEmpty();
  }

  private Credentials credentials() throws IOException {
    return saved.security().signIn() == Security.SignIn.TOKEN
        ? new SessionToken(read(Secret.TOKEN))
        : signIn();
  }

  private String read(Secret secret) throws IOException {
    return secrets.get().get(secret.keyFor(saved)).orElse("");
  }
}
