package wakeline.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.link.LinkStatus.State.CONNECTED;
import static wakeline.link.LinkStatus.State.REFUSED;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.net.ConnectFailure;

/** When the next dial comes, and what stops the dialling. */
class BackoffTest extends FakeTimeLink {
  private static final ConnectFailure BAD_TOKEN =
      new ConnectFailure(ConnectFailure.Kind.SIGN_IN, "Wrong token.");

  @Test
  void doublesFromOneSecondToThirtyAndAnnouncesEachTry() {
    network.failDials(FakeDialer.REFUSED);
    connect();

    int attempt = 0;
    for (long seconds : new long[] {1, 2, 4, 8, 16, 30, 30}) {
      Duration delay = Duration.ofSeconds(seconds);
      assertThat(status().reconnecting())
          .isEqualTo(new LinkStatus.Reconnecting(++attempt, delay, loop.wall().plus(delay)));
      assertThat(log.lines().getLast())
          .isEqualTo(
              "[lifecycle] scheduling gateway reconnect in %d000ms (attempt %d)", seconds, attempt);
      loop.advance(delay.minusMillis(1));
      assertThat(network.sockets).hasSize(attempt);
      loop.advance(Duration.ofMillis(1));
      assertThat(network.sockets).hasSize(attempt + 1);
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SIGN_IN")
  void goesOnForEver(ConnectFailure.Kind kind) {
    network.failDials(new ConnectFailure(kind, "Trouble."));
    connect();
    loop.advance(Duration.ofHours(2));
    assertThat(status().reconnecting().delay()).isEqualTo(Duration.ofSeconds(30));

    network.acceptDials();
    loop.advance(Duration.ofSeconds(30));

    assertThat(state()).isEqualTo(CONNECTED);
  }

  @ParameterizedTest
  @CsvSource({"0, 800, 24000", "1, 1200, 36000"})
  void jitterIsAFifthEitherWay(double random, long first, long longest) {
    jitter = random;
    network.failDials(FakeDialer.REFUSED);
    connect();
    assertThat(status().reconnecting().delay()).hasMillis(first);

    at(300_000);

    assertThat(status().reconnecting().delay()).hasMillis(longest);
  }

  @ParameterizedTest
  @CsvSource({"9999, 4, 8000", "10000, 1, 1000"})
  void resetsAfterTenStableSeconds(long lasted, int attempt, long delay) {
    network.failDials(FakeDialer.REFUSED);
    connect();
    at(3_000);
    network.acceptDials();
    at(7_000 + lasted);

    socket(4).listener.onClose(FakeDialer.REFUSED);
    loop.settle();

    assertThat(status().reconnecting().attempt()).isEqualTo(attempt);
    assertThat(status().reconnecting().delay()).hasMillis(delay);
  }

  @Test
  void aRefusalStopsTheRetriesAndOnlyTheUserRestartsThem() {
    network.failDials(BAD_TOKEN);
    connect();
    assertThat(status()).isEqualTo(new LinkStatus(REFUSED, 0, null, BAD_TOKEN, null));
    network.acceptDials();

    trigger(ProbeTrigger.Kind.WAKE);
    trigger(ProbeTrigger.Kind.NETWORK);
    at(3_600_000);
    assertThat(network.sockets).hasSize(1);

    trigger(ProbeTrigger.Kind.USER);
    assertThat(state()).isEqualTo(CONNECTED);
  }

  @Test
  void dialsFromEveryCauseShareOneRateLimit() {
    network.failDials(FakeDialer.REFUSED);
    connect();

    every(
        10,
        60_000,
        () -> {
          trigger(ProbeTrigger.Kind.NETWORK);
          trigger(ProbeTrigger.Kind.USER);
        });

    assertThat(network.dialTimes()).filteredOn(time -> time < 1_000).hasSize(10);
    assertThat(network.dialTimes()).hasSize(10 + 60).endsWith(59_000L, 60_000L);
  }

  @Test
  void hedgesAreHeldToTheSameLimit() {
    connect();

    every(
        100,
        60_000,
        () -> {
          socket((int) status().generation()).cut();
          ping();
        });

    assertThat(network.sockets).hasSizeBetween(60, 10 + 60);
  }

  @Test
  void timingsThatDoNotFitAreExplained() {
    Duration second = Duration.ofSeconds(1);
    Duration minute = Duration.ofMinutes(1);
    Duration age = Duration.ofDays(365_000);

    assertThatThrownBy(() -> LinkTiming.of(Duration.ZERO, minute, second, second, minute))
        .hasMessage("Every time must be more than zero.");
    assertThatThrownBy(() -> LinkTiming.of(minute, minute, second, second, minute))
        .hasMessage("The time before reconnecting must be longer than the time between checks.");
    assertThatThrownBy(() -> LinkTiming.of(second, minute, second, minute, second))
        .hasMessage("The longest wait cannot be shorter than the first.");
    assertThatThrownBy(() -> LinkTiming.of(second, minute, age, second, minute))
        .hasMessage("No time can be longer than a day.");
  }
}
