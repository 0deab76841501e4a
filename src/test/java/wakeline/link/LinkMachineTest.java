package wakeline.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import wakeline.net.ConnectFailure;

/** What holds of the pure machine after any sequence of inputs. */
class LinkMachineTest {

  @Test
  void keepsItsInvariantsUnderRandomInputs() {
    Set<String> visited = new HashSet<>();
    for (int seed = 0; seed < 200; seed++) {
      var walk = new Walk(seed);
      for (int step = 0; step < 300; step++) {
        walk.randomStep();
        visited.add(walk.shape());
      }
      walk.step(new LinkInput.Stop());
      assertThat(walk.open).as("sockets left by seed %d", seed).isEmpty();
    }
    assertThat(visited)
        .containsExactlyInAnyOrder(
            "Stopped",
            "Refused",
            "Up",
            "Down Waiting",
            "Down Dialing",
            "Doubtful Waiting",
            "Doubtful Dialing",
            "Doubtful Candidate");
  }

  /** A driver that knows the sockets from the effects alone. */
  private static final class Walk {
    private final int seed;
    private final Random random;
    private final LinkMachine machine;
    private final Set<Long> open = new HashSet<>();
    private LinkState state = LinkState.INITIAL;
    private Duration now = Duration.ZERO;
    private long newest;
    private long current;

    Walk(int seed) {
      this.seed = seed;
      random = new Random(seed);
      machine = new LinkMachine(LinkTiming.DEFAULT, random::nextDouble);
    }

    void randomStep() {
      now =
          switch (random.nextInt(12)) {
            case 0, 1, 2 -> deadline().filter(it -> it.compareTo(now) > 0).orElse(now);
            case 3 -> now.plusSeconds(random.nextInt(60));
            default -> now.plusMillis(random.nextInt(150));
          };
      step(randomInput());
      // A takeover can bring in a line whose own ping is overdue, which takes a second tick.
      for (int ticks = 0; isDue() && random.nextInt(8) > 0; ticks++) {
        require(ticks < 2, "ticks clear a deadline in the past");
        step(new LinkInput.Tick());
      }
    }

    void step(LinkInput input) {
      LinkState before = state;
      boolean idle =
          input instanceof LinkInput.FromSocket from
              ? !open.contains(from.generation())
              : input instanceof LinkInput.Tick && !isDue();
      LinkMachine.Step step = machine.step(state, input, now);
      state = step.state();
      step.effects().forEach(this::perform);

      require(
          !idle || (state.equals(before) && step.effects().isEmpty()),
          "old news and early ticks change nothing");
      boolean resting = shape().equals("Stopped") || shape().equals("Refused");
      require(deadline().isPresent() != resting, "a deadline unless stopped or refused");
      require(!resting || open.isEmpty(), "no socket at rest");
      require(current == currentInState(), "the effects and the state agree");
    }

    private void perform(LinkEffect effect) {
      switch (effect) {
        case LinkEffect.Dial(long generation) -> {
          require(open.stream().allMatch(it -> it == current), "one dial at a time");
          require(generation > newest, "every dial has a new token");
          newest = generation;
          open.add(generation);
        }
        case LinkEffect.Abort(long generation) ->
            require(open.remove(generation), "a socket is aborted once");
        case LinkEffect.SendPing ping ->
            require(open.contains(ping.generation()), "only an open socket is pinged");
        case LinkEffect.Promote(long generation) -> {
          require(current == 0 && open.contains(generation), "one generation is current");
          current = generation;
        }
        case LinkEffect.Retire _ -> {
          require(current != 0 && !open.contains(current), "a retired socket has been aborted");
          current = 0;
        }
        case LinkEffect.AddToTimeline _, LinkEffect.Log _ -> {}
      }
    }

    private LinkInput randomInput() {
      return switch (random.nextInt(24)) {
        case 0 -> random.nextInt(4) == 0 ? new LinkInput.Stop() : new LinkInput.Start();
        case 1, 2 ->
            new LinkInput.Triggered(
                new ProbeTrigger(
                    any(ProbeTrigger.Kind.values()),
                    "",
                    random.nextInt(3) == 0 ? Set.of(FakeDialer.LOCAL) : Set.of()));
        case 3, 4 -> new LinkInput.Probe();
        case 5 -> new LinkInput.TurnRunning(random.nextBoolean());
        case 6 -> new LinkInput.Wrote(random.nextInt(100_000), random.nextBoolean());
        case 7, 8, 9 -> new LinkInput.Tick();
        case 10, 11 -> new LinkInput.FromSocket(newest - random.nextInt(4), randomEvent());
        case 12 -> new LinkInput.FromSocket(current, randomEvent());
        default -> new LinkInput.FromSocket(newest, randomEvent());
      };
    }

    private LinkInput.SocketEvent randomEvent() {
      return switch (random.nextInt(10)) {
        case 0 -> new LinkInput.Closed(new ConnectFailure(any(ConnectFailure.Kind.values()), ""));
        case 1 -> new LinkInput.BytesReceived();
        case 2, 3 -> new LinkInput.FrameReceived();
        case 4, 5, 6 -> new LinkInput.Ready(random.nextBoolean(), FakeDialer.LOCAL);
        default -> new LinkInput.PongReceived(random.nextInt(5));
      };
    }

    String shape() {
      return name(state.phase())
          + switch (state.phase()) {
            case LinkState.Down down -> " " + name(down.attempt());
            case LinkState.Doubtful doubt -> " " + name(doubt.attempt());
            default -> "";
          };
    }

    private long currentInState() {
      return switch (state.phase()) {
        case LinkState.Up up -> up.socket().generation();
        case LinkState.Doubtful doubt -> doubt.socket().generation();
        default -> 0;
      };
    }

    private Optional<Duration> deadline() {
      return machine.nextDeadline(state, now);
    }

    private boolean isDue() {
      return deadline().filter(deadline -> deadline.compareTo(now) <= 0).isPresent();
    }

    private <T> T any(T[] values) {
      return values[random.nextInt(values.length)];
    }

    private static String name(Object value) {
      return value.getClass().getSimpleName();
    }

    private void require(boolean holds, String invariant) {
      if (!holds) {
        throw new AssertionError("Seed %d broke \"%s\" in %s".formatted(seed, invariant, state));
      }
    }
  }
}
