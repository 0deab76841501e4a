package wakeline.chat.replica;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryLoaderTest {
  /** Rows come on another connection, so the new socket may replay a turn that they hold. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void rowsThatNoEventAnnouncedAreAheadOfTheNextSocketsEvents(boolean unannounced) {
    var loader = new HistoryLoader(null, null, () -> true);
    loader.snapshotApplied(unannounced);
    assertThat(loader.isAheadOfEvents()).isFalse();

    loader.linkChanged();

    assertThat(loader.isAheadOfEvents()).isEqualTo(unannounced);
  }
}
