package wakeline.cli.common;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import wakeline.connection.saved.Products;
import wakeline.gateway.Endpoint;
import wakeline.gateway.Gateway;
import wakeline.gateway.GatewayContext;
import wakeline.gateway.GatewayProduct;
import wakeline.gateway.GatewayToken;
import wakeline.gateway.LocalEnvironment;
import wakeline.gateway.SavedConnection;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;
import wakeline.net.Remedy;

/** Adds {@code --home}, for the commands that can work from a gateway's files. */
public final class GatewayOrHomeOptions extends GatewayOptions {
  @Option(
      names = "--home",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description =
          "A home on this machine: Hermes's, such as ~/.hermes, through its files alone, or Kurahi's.")
  private String folder = "";

  public GatewayOrHomeOptions(Terminal terminal) {
    super(terminal);
  }

  public boolean isHome() {
    return !folder.isEmpty();
  }

  /** The home need not exist, because each command has its own words for a missing one. */
  @Override
  public Gateway open(LocalEnvironment environment) throws IOException {
    if (isHome() == hasUrlOrName()) {
      throw usageError("Name a gateway with one of --url URL, --connection NAME and --home DIR.");
    }
    if (!isHome()) {
      return super.open(environment);
    }
    Path home = resolveFolder(environment.localHost());
    GatewayProduct product =
        statedProduct().or(() -> Products.find(it -> it.ownsHome(home))).orElse(Products.DEFAULT);
    var unsaved = SavedConnection.to(new Endpoint.ThisComputer(), product);
    GatewayToken token = product.usesTokenAtHome() ? token() : new GatewayToken("");
    return GatewayContext.withToken(unsaved, token, environment, Remedy.Advice.NONE)
        .atHome(new GatewayHome(environment.localHost(), home.toString()))
        .open();
  }

  /** No shell expands the tilde in a unit file or in {@code --home=~/.hermes}. */
  private Path resolveFolder(LocalHost host) {
    try {
      Path path =
          host.home()
              .filter(_ -> folder.startsWith("~/"))
              .map(home -> home.resolve(folder.substring(2)))
              .orElseGet(() -> Path.of(folder))
              .toAbsolutePath();
      if (Files.isRegularFile(path)) {
        throw usageError("--home takes the folder, and " + path + " is a file.");
      }
      return path;
    } catch (InvalidPathException e) {
      throw usageError("--home: that is not a path (" + e.getReason() + ").");
    }
  }
}
