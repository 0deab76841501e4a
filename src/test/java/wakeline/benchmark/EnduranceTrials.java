package wakeline.benchmark;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.awaitility.Awaitility;
import wakeline.hermes.rest.SessionToken;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.loop.ThreadLoop;
import wakeline.net.GatewayAddress;
import wakeline.rig.FaultRelay;
import wakeline.rig.RealHermes;

/**
 * Troubles that a live socket must outlast. Each trial is a link of its own, with no chat on it,
 * and Wakeline's are told that a turn is running, which is when they probe most.
 */
record EnduranceTrials(int trials, BenchmarkReport report) {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Duration FREEZE = ofSeconds(25);
  private static final Duration SLOW_CALL = ofSeconds(27);
  private static final Duration SLOW_LINK = ofMillis(800);
  private static final Duration JITTER = ofMillis(400);
  static final String SLOW_LINK_NAME = SLOW_LINK.toMillis() + " ± " + JITTER.toMillis() + " ms";

  private interface Trial {
    void on(Link link, RandomGenerator random) throws InterruptedException;
  }

  void frozenServer(RealHermes hermes) throws IOException {
    try (var resources = new Resources()) {
      List<Link> links = open(hermes, TrialSetup.ROUND_TRIPS, resources);
      hermes.freeze();
      List<Parallel.Task> tasks =
          trials(
              BenchmarkPart.FROZEN,
              links,
              (link, random) -> {
                RecoveryScenario.pause(random, Duration.ZERO, FREEZE);
                link.quickCall();
              });
      tasks.add(
          () -> {
            Thread.sleep(FREEZE);
            hermes.thaw();
          });
      Parallel.run(tasks);
    }
  }

  void slowCall(RealHermes hermes) throws IOException {
    // With its usual eight workers, Hermes would make most of the calls queue for minutes.
    Files.writeString(hermes.home().resolve(".env"), "HERMES_TUI_RPC_POOL_WORKERS=" + 4 * trials);
    hermes.kill();
    hermes.start();
    try (var resources = new Resources()) {
      Trial trial =
          (link, _) -> {
            long start = System.nanoTime();
            if (link.call("shell.exec", Map.of("command", "sleep " + SLOW_CALL.toSeconds()))) {
              assertThat(RecoveryScenario.since(start))
                  .as("the call")
                  .isGreaterThanOrEqualTo(SLOW_CALL);
            }
          };
      Parallel.run(
          trials(BenchmarkPart.SLOW_CALL, open(hermes, TrialSetup.ROUND_TRIPS, resources), trial));
    }
  }

  void jitter(RealHermes hermes, Duration length) throws IOException {
    try (var resources = new Resources()) {
      Trial trial =
          (link, random) -> {
            // The link has learnt a short round trip, which makes the change its hardest moment.
            link.relay.latency(SLOW_LINK, JITTER);
            long start = System.nanoTime();
            while (RecoveryScenario.since(start).compareTo(length) < 0) {
              RecoveryScenario.pause(random, Duration.ZERO, ofSeconds(10));
              link.quickCall();
            }
          };
      Parallel.run(
          trials(BenchmarkPart.JITTER, open(hermes, List.of(Duration.ZERO), resources), trial));
    }
  }

  private List<Link> open(RealHermes hermes, List<Duration> roundTrips, Resources resources)
      throws IOException {
    ThreadLoop loop = resources.keep(new ThreadLoop("links"));
    List<Link> links = new ArrayList<>();
    for (TrialSetup setup : TrialSetup.at(roundTrips, Contender.values())) {
      for (int i = 0; i < setup.contender().trials(trials); i++) {
        FaultRelay relay = resources.keep(setup.relay(hermes));
        links.add(resources.keep(new Link(setup, loop, relay, hermes.token())));
      }
    }
    return links;
  }

  private List<Parallel.Task> trials(BenchmarkPart part, List<Link> links, Trial trial) {
    List<Parallel.Task> tasks = new ArrayList<>();
    for (Link link : links) {
      var random = new SplittableRandom(tasks.size());
      tasks.add(
          () -> {
            long generation = link.generation();
            int dials = link.relay.acceptedConnections();
            trial.on(link, random);
            // A contest that began during the trouble is decided just after it.
            Thread.sleep(ofSeconds(3));
            link.quickCall();
            report.add(
                new BenchmarkReport.Hold(
                    part,
                    link.setup,
                    link.generation() != generation,
                    link.relay.acceptedConnections() - dials));
          });
    }
    return tasks;
  }

  private static final class Link implements AutoCloseable {
    private final TrialSetup setup;
    private final ThreadLoop loop;
    private final FaultRelay relay;
    private final JsonRpcGatewayClient client;

    Link(TrialSetup setup, ThreadLoop loop, FaultRelay relay, String token) {
      this.setup = setup;
      this.loop = loop;
      this.relay = relay;
      var address = GatewayAddress.parse(relay.url().toString());
      client =
          BaselineClientFactory.link(
              loop, address, new SessionToken(token), setup.contender().timing());
      loop.execute(client::start);
      loop.execute(() -> client.setTurnRunning(setup.contender() == Contender.WAKELINE));
      Awaitility.await()
          .atMost(Duration.ofMinutes(1))
          .pollInterval(ofMillis(10))
          .until(() -> client.status().get().roundTrip() != null);
    }

    long generation() {
      return client.status().get().generation();
    }

    void quickCall() {
      call("session.active_list", Map.of());
    }

    /** Returns whether the call was answered. If not, the socket was torn down. */
    boolean call(String method, Map<String, ?> params) {
      var done = new CompletableFuture<CallResult<JsonNode>>();
      loop.execute(() -> client.call(method, JSON.valueToTree(params), done::complete));
      CallResult<JsonNode> outcome = done.orTimeout(5, TimeUnit.MINUTES).join();
      assertThat(outcome).isNotInstanceOf(CallResult.Rejected.class);
      return outcome instanceof CallResult.Ok;
    }

    @Override
    public void close() {
      loop.execute(client::stop);
    }
  }
}
