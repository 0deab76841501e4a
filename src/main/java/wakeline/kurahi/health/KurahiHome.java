package wakeline.kurahi.health;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.host.GatewayHome;
import wakeline.host.Host;
import wakeline.host.LocalHost;
import wakeline.host.ShellScript;
import wakeline.io.Errors;
import wakeline.io.UserFacingException;
import wakeline.kurahi.client.KurahiEndpoint;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.Route;

/**
 * Finds Kurahi's state folder. Its paths and variables still bear the product's earlier name, KoLo.
 */
public final class KurahiHome {
  private static final ShellScript FIND =
      new ShellScript("part home; printf %s \"${KOLO_HOME:-$HOME/.kolo}\"");
  private static final String TOKEN = "secrets/gateway.token";

  private KurahiHome() {}

  /** An empty identity means the default one. */
  public static GatewayHome local(LocalHost host, String identity) throws IOException {
    Path root =
        host.path("KOLO_HOME")
            .or(
                () ->
                    host.isWindows()
                        ? host.path("LOCALAPPDATA").map(data -> data.resolve("KoLo"))
                        : host.home().map(home -> home.resolve(".kolo")))
            .orElseThrow(
                () -> new UserFacingException("Neither KOLO_HOME nor a home folder is set."));
    return of(host, root.toString(), identity);
  }

  public static GatewayHome remote(Host host, String identity) throws IOException {
    return of(host, FIND.run(host, List.of()).text("home"), identity);
  }

  /**
   * Returns the token that the gateway made at its first start, or empty text if there is no file.
   */
  public static String token(GatewayHome home) throws IOException {
    // An editor may have added invisible characters.
    String token = KurahiHomeReader.read(home, TOKEN).orElse("").replaceAll("\\p{Cf}", "").strip();
    if (!token.chars().allMatch(c -> c >= ' ' && c <= '~')) {
      throw new UserFacingException(home.path(TOKEN) + " does not hold a token.");
    }
    return token;
  }

  /** Returns whether this folder is a Kurahi's, and so not a Hermes's. */
  public static boolean isAt(Path folder) {
    return Stream.of("kolo.json", TOKEN, HomeEvidence.LEASE)
        .map(folder::resolve)
        .anyMatch(Files::exists);
  }

  /** The route finds the port at each dial, because the gateway may come back on another. */
  public static Route route(GatewayHome home) {
    return () -> {
      int port;
      try {
        port = port(home);
      } catch (IOException e) {
        throw new ConnectFailureException(ConnectFailure.network(Errors.message(e)));
      }
      return home.host().loopback(port).open();
    };
  }

  /** Returns the port that the gateway runs on, or else the one that it would. */
  static int port(GatewayHome home) throws IOException {
    Optional<Integer> leased = leasedPort(home);
    return leased.isPresent()
        ? leased.get()
        : portIn(home, "kolo.json", "/gateway/port").orElse(KurahiEndpoint.DEFAULT_PORT);
  }

  static Optional<Integer> leasedPort(GatewayHome home) throws IOException {
    return portIn(home, HomeEvidence.LEASE, "/port");
  }

  private static Optional<Integer> portIn(GatewayHome home, String file, String pointer)
      throws IOException {
    return KurahiHomeReader.read(home, file)
        .map(text -> KurahiHomeReader.parse(text).at(pointer).asText())
        .filter(it -> it.matches("[1-9]\\d{0,4}"))
        .map(Integer::valueOf)
        .filter(it -> it <= 65535);
  }

  /** Each further identity has a folder beside the default one's. */
  private static GatewayHome of(Host host, String root, String identity) {
    boolean usual = identity.isEmpty() || identity.equals("default");
    return new GatewayHome(
        host, root.replaceFirst("(?<=.)/+$", "") + (usual ? "" : "-" + identity));
  }
}
