package wakeline.benchmark.thinlink;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import wakeline.chat.model.ChatOrigin;
import wakeline.rig.LinkShape;
import wakeline.rig.RealHermes;
import wakeline.rig.Traffic;
import wakeline.rig.WireClient;

/** The parts that count what a window costs while its user does nothing. */
final class IdleParts {
  private static final Duration TEN_MINUTES = Duration.ofMinutes(10);
  private static final int OTHER_TURNS = 7;
  private static final Duration BETWEEN_TURNS = Duration.ofSeconds(5);

  private IdleParts() {}

  /** A shorter watch than ten minutes has goals in proportion. */
  static void idle(PartContext context, Duration watch) throws Exception {
    String chat = context.hermes().seedChat(10);
    try (ShapedClient client = context.connect(LinkShape.LOOPBACK)) {
      client.warmUp(chat, 10);
      String title =
          watch.equals(TEN_MINUTES) ? "ten idle minutes" : watch.toSeconds() + " idle seconds";
      context.step(title);
      Traffic before = client.relay().traffic();
      Thread.sleep(watch);
      Traffic used = client.relay().traffic().since(before);
      double share = (double) watch.toSeconds() / TEN_MINUTES.toSeconds();
      context.report(Figure.bytes("Bytes in " + title, used.bytes(), Math.round(50_000 * share)));
      long max = (long) Math.ceil(12 * share);
      context.report(
          new Figure(
              "New connections in " + title,
              "" + used.connections(),
              "" + max,
              used.connections() <= max));
    }
  }

  static void list(PartContext context) throws Exception {
    RealHermes hermes = context.hermes();
    List<String> chats = hermes.seedChats(300, 10);
    try (ShapedClient client = context.connect(LinkShape.LOOPBACK);
        var other = new WireClient(hermes.url(), hermes.token())) {
      String live =
          other
              .result("session.resume", Map.of("session_id", chats.get(150)))
              .path("session_id")
              .asText();
      say(other, live, "Get ready.");
      client.warmUp(chats.getLast(), 10);
      client.app().chats().listActions().setInView(Set.of(ChatOrigin.Kind.OWN), Instant.MAX);
      String title = "An idle window with 300 chats while another client makes 7 turns";
      context.step(title);
      Traffic before = client.relay().traffic();
      for (int turn = 1; turn <= OTHER_TURNS; turn++) {
        say(other, live, "This is turn " + turn + ".");
        Thread.sleep(BETWEEN_TURNS);
      }
      client.awaitQuiet();
      context.report(Figure.bytes(title, client.relay().traffic().since(before).bytes(), 30_000));
    }
  }

  private static void say(WireClient client, String liveId, String prompt) {
    client.result("prompt.submit", Map.of("session_id", liveId, "text", prompt));
    client.await(
        "the reply",
        frame ->
            frame.at("/params/type").asText().equals("message.complete")
                && frame.at("/params/payload/text").asText().endsWith(prompt));
  }
}
