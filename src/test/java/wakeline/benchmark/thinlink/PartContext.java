package wakeline.benchmark.thinlink;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.zip.DeflaterOutputStream;
import wakeline.benchmark.Resources;
import wakeline.net.tls.TlsTrust;
import wakeline.rig.BlockingClient;
import wakeline.rig.ClientFactory;
import wakeline.rig.FaultRelay;
import wakeline.rig.LinkShape;
import wakeline.rig.Nginx;
import wakeline.rig.RealHermes;
import wakeline.rig.TestFolders;
import wakeline.rig.WireClient;

/** What one part runs with: its Hermes, the things to close after it, and its rows of the table. */
final class PartContext implements AutoCloseable {
  private final Resources resources = new Resources();
  private final RealHermes hermes;
  private final boolean trace;
  private final Consumer<Figure> listener;
  private final AtomicInteger relays = new AtomicInteger();

  PartContext(boolean trace, Consumer<Figure> listener) throws IOException, InterruptedException {
    this.trace = trace;
    this.listener = listener;
    hermes = resources.keep(RealHermes.launch());
  }

  RealHermes hermes() {
    return hermes;
  }

  void report(Figure figure) {
    listener.accept(figure);
  }

  /** Names the step that follows in the trace. */
  void step(String name) {
    if (trace) {
      WireTrace.print("== " + name);
    }
  }

  Path temporaryFolder() throws IOException {
    Path folder = Files.createTempDirectory("wakeline-benchmark");
    resources.keep(() -> TestFolders.delete(folder));
    return folder;
  }

  FaultRelay relay() throws IOException {
    FaultRelay relay = resources.keep(FaultRelay.start(hermes.url()));
    if (trace) {
      relay.setListener(new WireTrace(String.valueOf((char) ('a' + relays.getAndIncrement()))));
    }
    return relay;
  }

  ShapedClient connect(LinkShape shape) throws IOException {
    FaultRelay relay = relay();
    relay.shape(shape);
    return new ShapedClient(
        new BlockingClient(ClientFactory.PRODUCT, relay.url(), hermes.token()), relay);
  }

  /** Connects through nginx, with the relay between the client and the end of TLS. */
  ShapedClient connectWithTls(LinkShape shape) throws IOException {
    Nginx nginx = resources.keep(Nginx.inFrontOf(hermes.url()));
    FaultRelay relay = resources.keep(FaultRelay.start(nginx.url()));
    relay.shape(shape);
    var trusting =
        ClientFactory.trusting(new TlsTrust(Optional.of(nginx.caFile()), Optional.empty()));
    return new ShapedClient(
        new BlockingClient(trusting, nginx.urlThrough(relay.url()), hermes.token()), relay);
  }

  /**
   * Returns the compressed size of the history that Hermes sends with a resume that asks for none,
   * or zero if it sends none. Call it before a client attaches, as it can take the chat's stream.
   */
  long forcedHistoryBytes(String chatId) throws IOException {
    try (var client = new WireClient(hermes.url(), hermes.token())) {
      JsonNode resumed =
          client.result("session.resume", Map.of("session_id", chatId, "omit_messages", true));
      if (resumed.path("messages").isEmpty()) {
        return 0;
      }
      var compressed = new ByteArrayOutputStream();
      try (var out = new DeflaterOutputStream(compressed)) {
        out.write(resumed.toString().getBytes(UTF_8));
      }
      return compressed.size();
    }
  }

  @Override
  public void close() {
    resources.close();
  }
}
