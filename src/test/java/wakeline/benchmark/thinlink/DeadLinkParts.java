package wakeline.benchmark.thinlink;

import static wakeline.benchmark.thinlink.Figure.seconds;
import static wakeline.benchmark.thinlink.Figure.size;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import wakeline.benchmark.Parallel;
import wakeline.benchmark.StreamDrop;
import wakeline.rig.LinkShape;

/** The parts that time the recovery from a link that has died silently. */
final class DeadLinkParts {
  private static final Duration ROUND_TRIP = Duration.ofMillis(400);
  private static final LinkShape DISTANT =
      LinkShape.LOOPBACK.withRoundTrip(ROUND_TRIP, Duration.ZERO);
  private static final int TRIALS = 5;
  private static final int STREAM_TRIALS = 20;
  private static final int KEYSTROKES = 20;
  private static final Duration KEYSTROKE = Duration.ofMillis(150);

  private DeadLinkParts() {}

  static void enter(PartContext context) throws Exception {
    try (ShapedClient live = context.connect(DISTANT);
        ShapedClient dead = context.connect(DISTANT);
        ShapedClient typing = context.connect(DISTANT)) {
      List.of(live, dead, typing).forEach(DeadLinkParts::startChat);
      double[] trips = new double[3];
      Parallel.run(
          List.of(
              () -> trips[0] = roundTrips(context, live, () -> {}),
              () -> trips[1] = roundTrips(context, dead, dead.relay()::cut),
              () -> trips[2] = roundTrips(context, typing, () -> cutAndType(typing))));
      context.report(
          Figure.withoutGoal("Enter on a live link until accepted, at 400 ms", text(trips[0])));
      context.report(figure("Enter on a dead link until accepted, at 400 ms", trips[1], 6.5));
      context.report(figure("The same after 3 s of typing", trips[2], 2.1));
    }
  }

  /** TLS 1.3 adds one round trip to a dial. */
  static void tls(PartContext context) throws Exception {
    String chat = context.hermes().seedChat(10);
    try (ShapedClient client = context.connectWithTls(DISTANT)) {
      client.warmUp(chat, 10);
      double trips = roundTrips(context, client, client.relay()::cut);
      context.report(
          figure("Enter on a dead link until accepted, at 400 ms, with TLS", trips, 7.5));
      client.awaitQuiet();
      long turn = client.countBytes(client::timeTurn);
      long reconnect = client.countBytes(client::reconnect);
      context.report(
          Figure.withoutGoal(
              "Bytes for a short turn and for a reconnect at 10 messages, with TLS",
              size(turn) + " and " + size(reconnect)));
    }
  }

  static void reply(PartContext context) throws Exception {
    try (ShapedClient client = context.connect(LinkShape.LOOPBACK)) {
      startChat(client);
      var random = new SplittableRandom(1);
      var times =
          Samples.of(
              STREAM_TRIALS,
              () -> StreamDrop.timeUntilTextFlows(client.app(), client.relay(), random));
      context.report(
          Figure.time(
                  "Silent drop in mid-reply until text flows, loopback, p95",
                  times.percentile(95),
                  StreamDrop.GOAL)
              .with("median " + seconds(times.median())));
    }
  }

  private static void startChat(ShapedClient client) {
    client.app().openNewChat();
    client.timeTurn();
  }

  /** Returns the median time from Enter until acceptance, to a tenth of a round trip. */
  private static double roundTrips(
      PartContext context, ShapedClient client, Parallel.Task beforeEnter) throws Exception {
    Duration median =
        Samples.of(
                TRIALS,
                () -> {
                  // The app trusts what it has heard in the last moments, so the trial starts after
                  // a pause.
                  Thread.sleep(Duration.ofSeconds(3));
                  beforeEnter.run();
                  context.step("Enter");
                  return client.timeAcceptance(client.app().view().id());
                })
            .median();
    return Math.round(10.0 * median.toNanos() / ROUND_TRIP.toNanos()) / 10.0;
  }

  private static void cutAndType(ShapedClient client) throws InterruptedException {
    client.relay().cut();
    for (int typed = 1; typed <= KEYSTROKES; typed++) {
      client.app().chats().setDraft(client.app().view().id(), "x".repeat(typed));
      Thread.sleep(KEYSTROKE);
    }
  }

  private static Figure figure(String title, double roundTrips, double max) {
    return new Figure(
        title, text(roundTrips), String.format(Locale.US, "%.1f", max), roundTrips <= max);
  }

  private static String text(double roundTrips) {
    return String.format(Locale.US, "%.1f round trips", roundTrips);
  }
}
