package wakeline.benchmark.thinlink;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.benchmark.thinlink.Figure.size;

import java.util.Base64;
import java.util.Random;
import wakeline.chat.model.OutboxMessage;
import wakeline.rig.BlockingClient;
import wakeline.rig.LinkShape;
import wakeline.rig.Traffic;

/** Sends one message that takes longer to arrive than a silent link may last. */
final class UploadPart {
  private UploadPart() {}

  static void measure(PartContext context) throws Exception {
    byte[] noise = new byte[750_000];
    new Random(1).nextBytes(noise);
    // Base64 of noise shrinks by a quarter at most, and the first words keep the reply short.
    String text = "count to 1 " + Base64.getEncoder().encodeToString(noise);
    try (ShapedClient client = context.connect(LinkShape.THIN.withRate(128_000))) {
      BlockingClient app = client.app();
      app.openNewChat();
      client.timeTurn();
      String title = "A 1 MB message at 128 kbit/s";
      context.step(title);
      long generation = app.generation();
      Traffic before = client.relay().traffic();
      long start = System.nanoTime();
      OutboxMessage message = app.enter(text);
      app.await(
          "acceptance",
          () ->
              app.statesOf(message).contains(OutboxMessage.State.ACCEPTED)
                  || app.generation() != generation);
      String time = Figure.seconds(ShapedClient.since(start));
      if (app.generation() != generation) {
        context.report(new Figure(title, "the socket was dropped after " + time, "sent", false));
        return;
      }
      app.awaitResult(message);
      client.awaitQuiet();
      assertThat(context.hermes().model().prompts().stream().filter(text::equals).count())
          .as("runs")
          .isOne();
      Traffic used = client.relay().traffic().since(before);
      context.report(
          new Figure(title, "accepted after " + time, "sent", true)
              .with(size(used.toServer()) + " up, " + size(used.toClient()) + " down"));
    }
  }
}
