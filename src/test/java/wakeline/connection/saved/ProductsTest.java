package wakeline.connection.saved;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.gateway.Endpoint;
import wakeline.gateway.SavedConnection;
import wakeline.hermes.HermesProduct;
import wakeline.kurahi.KurahiProduct;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.route.Route;
import wakeline.store.Database;

class ProductsTest {

  @Test
  void aRowOfFormatOneIsHermesAndAKurahiAtItsAddressIsAnotherConnection(@TempDir Path folder)
      throws IOException {
    Path file = folder.resolve("wakeline.db");
    try (InputStream fixture =
        getClass().getResourceAsStream("/wakeline/chat/sqlite/format-1.db")) {
      Files.copy(fixture, file);
    }
    try (Database database = Database.open(file)) {
      var saved = new SavedConnectionStore(database);
      SavedConnection old = saved.all().getFirst();
      assertThat(old.product()).isEqualTo(new HermesProduct());

      GatewayAddress address = old.urls().getFirst();
      SavedConnection kurahi = saved.findOrCreate(address, new KurahiProduct());
      assertThat(kurahi.id()).isNotEqualTo(old.id());
      assertThat(saved.findById(kurahi.id()).orElseThrow().product())
          .isEqualTo(new KurahiProduct());
    }
  }

  @Test
  void aGatewayThatIsDownIsKnownByItsPort() {
    Route down =
        () -> {
          throw new ConnectFailureException(ConnectFailure.network("Nothing is listening."));
        };
    assertThat(Products.detect(down, 18789)).isEqualTo(new KurahiProduct());
    assertThat(Products.detect(down, 8080)).isEqualTo(new HermesProduct());
  }

  @Test
  void anAddressWithoutAPortMeansTheProductsOwnAndIsStoredWithIt() {
    var endpoints =
        Endpoint.parseAll("box\nssh me@box\nhttps://box", new KurahiProduct().defaultPort());
    assertThat(Endpoint.lines(endpoints))
        .isEqualTo("http://box:18789\nssh me@box 18789\nhttps://box:443");
    assertThat(Endpoint.parseAll(Endpoint.lines(endpoints))).isEqualTo(endpoints);
  }
}
