package wakeline.ui.gateways;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import wakeline.link.LinkStatus;
import wakeline.link.LinkStatus.State;
import wakeline.net.ConnectFailure;

class LinkStatusTextTest {
  private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");

  @Test
  void theTimeOfTheNextTryIsGivenToTheSecond() {
    assertThat(LinkStatusText.nextTryAt(LocalTime.of(10, 7, 31)))
        .matches("Next try at .*10.07.31.*");
  }

  @Test
  void aRetryCountsDownAndNamesItsCause() {
    var retry = new LinkStatus.Reconnecting(3, Duration.ofSeconds(4), NOW.plusSeconds(4));
    var status =
        new LinkStatus(State.RECONNECTING, 0, null, ConnectFailure.network("No route."), retry);

    assertThat(LinkStatusText.of(status, NOW).detail()).isEqualTo("No route.");
    assertThat(LinkStatusText.of(status, NOW).countdown()).isEqualTo("Next try in 4 s");
    assertThat(LinkStatusText.of(status, NOW.plusMillis(2_500)).countdown())
        .isEqualTo("Next try in 2 s");
  }

  @Test
  void aLiveLinkShowsItsRoundTrip() {
    var status = new LinkStatus(State.CONNECTED, 1, Duration.ofMillis(42), null, null);
    assertThat(LinkStatusText.of(status, NOW).detail()).isEqualTo("42 ms round trip");
  }

  @Test
  void everyStateHasItsOwnWordsAndIcon() {
    var texts =
        Stream.of(State.values())
            .map(state -> LinkStatusText.of(new LinkStatus(state, 0, null, null, null), NOW))
            .toList();
    assertThat(texts).extracting(LinkStatusText::state).doesNotHaveDuplicates();
    assertThat(texts).extracting(LinkStatusText::icon).doesNotHaveDuplicates();
  }
}
