package wakeline.benchmark.thinlink;

import static java.time.Duration.ofSeconds;
import static wakeline.benchmark.thinlink.Figure.seconds;
import static wakeline.benchmark.thinlink.Figure.size;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import wakeline.benchmark.Parallel;
import wakeline.loop.Durations;
import wakeline.rig.LinkShape;
import wakeline.rig.RealHermes;
import wakeline.rig.Traffic;
import wakeline.rig.WireClient;

/** The parts that measure what a chat's length costs. */
final class LongChatParts {
  private static final int TRIALS = 3;
  private static final List<Integer> LENGTHS = List.of(10, 1_000, 10_000);
  private static final int LONG = 10_000;

  private LongChatParts() {}

  static void turnBytes(PartContext context) throws Exception {
    for (int length : LENGTHS) {
      String chat = context.hermes().seedChat(length);
      try (ShapedClient client = context.connect(LinkShape.LOOPBACK)) {
        client.warmUp(chat, length);
        String title = String.format(Locale.US, "Bytes for a short turn at %,d messages", length);
        var bytes =
            Samples.of(
                TRIALS,
                () -> {
                  context.step(title);
                  return client.countBytes(client::timeTurn);
                });
        context.report(Figure.bytes(title, bytes.median(), 10_000));
      }
    }
  }

  static void reconnectBytes(PartContext context) throws Exception {
    for (int length : LENGTHS) {
      String chat = context.hermes().seedChat(length);
      long copy = context.forcedHistoryBytes(chat);
      try (ShapedClient client = context.connect(LinkShape.LOOPBACK)) {
        client.warmUp(chat, length);
        String title = String.format(Locale.US, "Bytes for a reconnect at %,d messages", length);
        long bytes =
            Samples.of(
                    TRIALS,
                    () -> {
                      context.step(title);
                      return client.countBytes(client::reconnect);
                    })
                .median();
        // Hermes may compress less well than zlib's defaults, but two copies never fit this.
        Figure figure = Figure.bytes(title, bytes, 5_000 + copy * 3 / 2);
        String oneCopy = "one compressed copy, about " + size(copy);
        context.report(
            copy == 0 ? figure : new Figure(title, figure.measured(), oneCopy, figure.met()));
      }
    }
  }

  static void turn(PartContext context, int length, int trials) throws Exception {
    String chat = context.hermes().seedChat(length);
    try (ShapedClient client = context.connect(LinkShape.LOOPBACK)) {
      client.warmUp(chat, length);

      moveToThinLink(client);
      client.awaitQuiet();
      String title = String.format(Locale.US, "A short turn at %,d messages, thin", length);
      Traffic before = client.relay().traffic();
      var times =
          Samples.of(
              trials,
              () -> {
                context.step(title);
                Duration time = client.timeTurn();
                client.awaitQuiet();
                return time;
              });
      long bytes = client.relay().traffic().since(before).bytes() / trials;
      context.report(
          Figure.time(title, times.median(), ofSeconds(3))
              .with(
                  size(bytes)
                      + "; Hermes alone takes "
                      + seconds(timeBareTurn(context.hermes(), chat))));
    }
  }

  /** Times a turn on loopback with none of Wakeline in the way, which no client can beat. */
  private static Duration timeBareTurn(RealHermes hermes, String chat) {
    try (var client = new WireClient(hermes.url(), hermes.token())) {
      String live =
          client
              .result("session.active_list", Map.of())
              .path("sessions")
              .valueStream()
              .filter(row -> row.path("session_key").asText().equals(chat))
              .findFirst()
              .orElseThrow()
              .path("id")
              .asText();
      client.result("session.activate", Map.of("session_id", live, "omit_messages", true));
      long start = System.nanoTime();
      client.result("prompt.submit", Map.of("session_id", live, "text", "Is the backup done?"));
      client.awaitEvent("message.complete");
      return ShapedClient.since(start);
    }
  }

  static void reconnect(PartContext context) throws Exception {
    String chat = context.hermes().seedChat(LONG);
    long copy = context.forcedHistoryBytes(chat);
    try (ShapedClient client = context.connect(LinkShape.LOOPBACK)) {
      client.warmUp(chat, LONG);
      moveToThinLink(client);
      client.awaitQuiet();
      String title = "A reconnect and one message at 10,000, thin";
      context.step(title);
      Traffic before = client.relay().traffic();
      client.relay().reset();
      Duration time = client.timeAcceptance(chat);
      Figure figure =
          copy == 0
              ? Figure.time(title, time, ofSeconds(8))
              : new Figure(title, seconds(time), "sent", true);
      context.report(figure.with(size(client.relay().traffic().since(before).bytes())));
    }
  }

  static void open(PartContext context) throws Exception {
    String chat = context.hermes().seedChat(LONG);
    try (ShapedClient client = context.connect(LinkShape.THIN)) {
      String other = client.app().openNewChat();
      client.timeTurn();
      client.awaitListed(chat);
      Duration undisturbed = Samples.of(TRIALS, () -> client.timeAcceptance(other)).median();
      client.awaitQuiet();
      String title = "Opening a chat of 10,000 for the first time, thin, until its last page";
      context.step(title);
      Parallel.run(
          List.of(
              () -> {
                long start = System.nanoTime();
                client.openSeeded(chat, LONG);
                context.report(Figure.time(title, ShapedClient.since(start), ofSeconds(4)));
              },
              () -> {
                // By then the first answer to the opening is on its way.
                Thread.sleep(LinkShape.THIN.roundTrip());
                Duration worst =
                    Samples.of(TRIALS, () -> client.timeAcceptance(other)).percentile(100);
                context.report(
                    Figure.time(
                        "The longest delay of another chat's message meanwhile",
                        Durations.max(Duration.ZERO, worst.minus(undisturbed)),
                        ofSeconds(1)));
              }));
    }
  }

  /** The turn lets the client learn the new round trip, as it would have on such a link. */
  private static void moveToThinLink(ShapedClient client) {
    client.relay().shape(LinkShape.THIN);
    client.timeTurn();
  }
}
