package wakeline.app;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.connection.saved.Products;
import wakeline.connection.saved.SavedConnectionStore;
import wakeline.demo.DemoGateway;
import wakeline.desktop.AppFolders;
import wakeline.net.GatewayAddress;
import wakeline.rig.ChildJvm;
import wakeline.rig.FaultRelay;
import wakeline.store.Database;

/**
 * The window against a public address, which exists only in a network namespace of the test's own.
 */
class PlainHttpWindowIT {
  private static final String PUBLIC = "203.0.113.5";

  /** The demo answers only to loopback names, so this shows that a request has reached it. */
  private static final String REACHED = "does not answer to the name " + PUBLIC;

  @ParameterizedTest
  @ValueSource(strings = {"typed", "saved"})
  void plainHttpToTheInternetIsAskedAboutOnce(String how, @TempDir Path folder) throws Exception {
    ChildJvm.runInNamespace(List.of(PUBLIC), folder, Inside.class, how);
  }

  static final class Inside {
    public static void main(String[] args) {
      // JavaFX's thread would keep the JVM alive after a failure.
      try {
        run(Path.of(args[0]), args[1].equals("saved"));
      } catch (Throwable failure) {
        failure.printStackTrace();
        System.exit(1);
      }
      System.exit(0);
    }

    private static void run(Path folder, boolean saved) throws Exception {
      Path home = Files.createDirectory(folder.resolve("home"));
      try (var gateway = DemoGateway.start(Files.createDirectory(folder.resolve("gateway")));
          var relay = FaultRelay.start(gateway.url(), InetAddress.ofLiteral(PUBLIC))) {
        if (saved) {
          saveWithoutAsking(home, relay.url());
        }
        try (var app = new AppRobot(home)) {
          if (saved) {
            app.see("Wakeline sends nothing to " + PUBLIC).click("Edit connection");
          } else {
            app.click("All settings")
                .fill("#address", relay.url().toString())
                .fill("#token", gateway.token())
                .click("Save and connect");
          }
          app.see("Allow this address anyway?").seeNo(REACHED);
          app.click("Allow plain http").see(REACHED, "Retry now");
        }
        try (var app = new AppRobot(home)) {
          app.see(REACHED).seeNo("Allow plain http");
        }
      }
    }

    /** As a release that did not ask has left it. */
    private static void saveWithoutAsking(Path home, URI url) throws IOException {
      try (Database database =
          Database.open(AppFolders.of(Map.of("WAKELINE_HOME", home.toString())).database())) {
        new SavedConnectionStore(database)
            .findOrCreate(GatewayAddress.parse(url.toString()), Products.DEFAULT);
        database.await(sql -> sql.update("UPDATE connection SET opened_at = 1, paused = 0"));
      }
    }
  }
}
