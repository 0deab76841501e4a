package wakeline.ui.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.chat.ChatService;
import wakeline.chat.port.ChatListener;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.connection.Connection;
import wakeline.connection.CoreServices;
import wakeline.connection.TestGateways;
import wakeline.connection.saved.Products;
import wakeline.demo.DemoGateway;
import wakeline.desktop.AppFolders;
import wakeline.hermes.rest.SessionToken;
import wakeline.net.GatewayAddress;

class DiagnosticReportsIT {
  @TempDir Path home;
  @TempDir Path gatewayHome;

  @Test
  void theReportsNameTheGatewaysReleaseButHoldNoTokenAndNoChat() throws IOException {
    try (var gateway = DemoGateway.start(gatewayHome);
        var core = CoreServices.open(new AppFolders(home, home), ProcessKind.WINDOW);
        var connection = connect(core, gateway)) {
      ChatService chats = connection.chats();
      connection.start(() -> chats.openNew(id -> chats.send(id, "private words", _ -> {})));
      await().atMost(Duration.ofSeconds(40)).until(() -> chats.view().get().history().size() == 2);

      await()
          .atMost(Duration.ofSeconds(40))
          .untilAsserted(
              () ->
                  assertThat(
                          DiagnosticReports.of(Optional.of(connection)).values().stream()
                              .flatMap(List::stream))
                      .contains("Connection state: CONNECTED")
                      .anyMatch(line -> line.matches("Hermes \\d\\S+"))
                      .noneMatch(
                          line -> line.contains("private") || line.contains(gateway.token())));
    }
  }

  private static Connection connect(CoreServices core, DemoGateway gateway) throws IOException {
    var saved =
        core.savedConnections()
            .findOrCreate(GatewayAddress.parse(gateway.url().toString()), Products.DEFAULT);
    return new Connection(
        core,
        TestGateways.withToken(core, saved, new SessionToken(gateway.token())),
        new ChatListener() {});
  }
}
