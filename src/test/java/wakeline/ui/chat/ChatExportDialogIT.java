package wakeline.ui.chat;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import wakeline.rig.BlockingClient;
import wakeline.rig.ClientFactory;
import wakeline.rig.FaultRelay;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;

@ExtendWith(RealHermesExtension.class)
class ChatExportDialogIT {
  @Test
  void anExportFetchesTheWholeChatAndOfflineSaysThatItMayLackMessages(
      RealHermes hermes, @TempDir Path folder) throws Exception {
    String id = hermes.seedChat(400);
    Path file = folder.resolve("chat.md");
    try (var relay = FaultRelay.start(hermes.url());
        var client = new BlockingClient(ClientFactory.PRODUCT, relay.url(), hermes.token())) {
      client.chats().openById(id, _ -> {});
      client.await("the last page", () -> !client.view().history().isEmpty());

      relay.refuse(true);
      relay.reset();
      assertThat(export(client, id, file).text()).contains("may lack messages");
      assertThat(file).content().containsSubsequence("not on this computer", "Message 400: ");

      long generation = client.generation();
      relay.refuse(false);
      client.awaitSocketAfter(generation);
      assertThat(export(client, id, file).tone()).isEqualTo(Tone.GOOD);
      assertThat(file)
          .content()
          .containsSubsequence("Message 1: ", "Message 400: ")
          .doesNotContain("not on this computer");
    }
  }

  /** Returns the notice that follows those about the progress. */
  private static Notice export(BlockingClient client, String id, Path file) throws Exception {
    var result = new CompletableFuture<Notice>();
    ChatExportDialog.export(
        client.chats(),
        id,
        "Long",
        file,
        notice -> {
          if (notice.tone() != Tone.INFO) {
            result.complete(notice);
          }
        });
    return result.get(2, TimeUnit.MINUTES);
  }
}
