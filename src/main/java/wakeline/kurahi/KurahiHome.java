package wakeline.kurahi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import wakeline.host.Host;
import wakeline.host.LocalHost;
import wakeline.host.Site;

/** Kurahi's state folder. Its paths and variables still bear the product's earlier name, KoLo. */
public final class KurahiHome {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final String MARK = "wakeline-answer:";
  private static final String PORT = "WAKELINE_KURAHI_PORT";

  private KurahiHome() {}

  /** An empty identity means the default one. */
  public static Site local(LocalHost host, String identity) throws IOException {
    Path root =
        host.path("KOLO_HOME")
            .or(
                () ->
                    host.isWindows()
                        ? host.path("LOCALAPPDATA").map(data -> data.resolve("KoLo"))
                        : host.home().map(home -> home.resolve(".kolo")))
            .orElseThrow(() -> new IOException("Neither KOLO_HOME nor a home folder is set."));
    return of(host, root.toString(), identity);
  }

  /** Asks the other machine's shell. */
  public static Site remote(Host host, String identity) throws IOException {
    return of(host, ask(host, "printf %s \"${KOLO_HOME:-$HOME/.kolo}\"", ""), identity);
  }

  /** The token that the gateway made at its first start, or empty if there is no such file. */
  public static String token(Site site) throws IOException {
    String token = read(site, "secrets/gateway.token").replace("\uFEFF", "").strip();
    if (!token.chars().allMatch(c -> c >= ' ' && c <= '~')) {
      throw new IOException(site.path("secrets/gateway.token") + " does not hold a token.");
    }
    return token;
  }

  /** The port of this computer's gateway: the one that it runs on, or else the one it would. */
  public static int port(LocalHost here, Site site) throws IOException {
    Optional<String> named = here.variable(PORT);
    if (named.isPresent()) {
      return port(named.get()).orElseThrow(() -> new IOException(PORT + " is not a port."));
    }
    String leased = Json.parse(read(site, "run/gateway.lock")).path("port").asText();
    String configured = Json.parse(read(site, "kolo.json")).at("/gateway/port").asText();
    return port(leased).or(() -> port(configured)).orElse(KurahiEntrance.USUAL_PORT);
  }

  private static Optional<Integer> port(String text) {
    return Optional.of(text)
        .filter(it -> it.matches("[1-9]\\d{0,4}"))
        .map(Integer::valueOf)
        .filter(it -> it <= 65535);
  }

  /** Each further identity has a folder beside the default one's. */
  private static Site of(Host host, String root, String identity) {
    boolean usual = identity.isEmpty() || identity.equals("default");
    return new Site(host, root.replaceFirst("(?<=.)/+$", "") + (usual ? "" : "-" + identity));
  }

  private static String read(Site site, String file) throws IOException {
    if (site.host() instanceof LocalHost) {
      Path path = Path.of(site.path(file));
      return Files.notExists(path) ? "" : new String(Files.readAllBytes(path), UTF_8);
    }
    return ask(site.host(), "cat -- \"$1\"", site.path(file));
  }

  /** What the script prints, without the banner that a login may put before it. */
  private static String ask(Host host, String script, String argument) throws IOException {
    List<String> command = List.of("sh", "-c", "printf " + MARK + "; " + script, "sh", argument);
    String output = host.run(command, new byte[0], PATIENCE).text();
    if (!output.contains(MARK)) {
      throw new IOException("The SSH login has no shell to run commands in.");
    }
    return output.substring(output.indexOf(MARK) + MARK.length());
  }
}
