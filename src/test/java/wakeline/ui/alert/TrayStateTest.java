package wakeline.ui.alert;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;
import wakeline.health.HealthLevel;
import wakeline.link.LinkStatus.State;
import wakeline.ui.alert.TrayState.Badge;
import wakeline.ui.alert.TrayState.Line;
import wakeline.ui.gateways.InboxCount;

class TrayStateTest {

  private static TrayState connected(HealthLevel health, int waiting) {
    return TrayState.combine(
        List.of(TrayState.of("Home", State.CONNECTED, Optional.of(health), true)),
        new InboxCount(waiting, 0));
  }

  @Test
  void theWorstOfSeveralGatewaysShows() {
    TrayState down = TrayState.of("Work", State.RECONNECTING, Optional.empty(), false);

    assertThat(
            TrayState.combine(
                List.of(connected(HealthLevel.CRASHED, 0), down), new InboxCount(0, 3)))
        .isEqualTo(
            new TrayState(
                Line.BROKEN,
                Badge.CROSS,
                List.of(
                    "Home: Connected",
                    "Health: Crashed",
                    "Work: Reconnecting",
                    "Health: Not checked yet",
                    "Inbox: 3 new")));
  }

  @Test
  void onlyARunningGatewayHasNoBadge() {
    assertThat(Stream.of(HealthLevel.values()).filter(it -> connected(it, 0).badge() == Badge.NONE))
        .containsExactly(HealthLevel.RUNNING);
  }

  @Test
  void aGatewayThatNobodyExpectsToRunIsStoppedInWordsAlone() {
    TrayState state =
        TrayState.of("Home", State.CONNECTED, Optional.of(HealthLevel.STOPPED), false);

    assertThat(state.badge()).isEqualTo(Badge.NONE);
    assertThat(state.lines()).contains("Health: Stopped");
  }

  @Test
  void aWaitingChatHidesAWarningButNotAFailureAndTheWordsTellAll() {
    assertThat(connected(HealthLevel.DEGRADED, 1).badge()).isEqualTo(Badge.DOT);
    assertThat(connected(HealthLevel.CRASHED, 2))
        .isEqualTo(
            new TrayState(
                Line.AWAKE,
                Badge.CROSS,
                List.of("Home: Connected", "Health: Crashed", "Inbox: 2 waiting")));
  }

  @Test
  void everyStateDiffersInItsWhiteLinesAlone() throws Exception {
    FxToolkit.registerPrimaryStage();
    var outlines = new ArrayList<BitSet>();
    for (Line line : Line.values()) {
      for (Badge badge : Badge.values()) {
        IntBuffer pixels =
            WaitForAsyncUtils.asyncFx(
                    () -> TrayIconPainter.paint(new TrayState(line, badge, List.of())))
                .get()
                .pixels();
        var white = new BitSet();
        IntStream.range(0, pixels.limit()).filter(i -> pixels.get(i) == -1).forEach(white::set);
        outlines.add(white);
      }
    }
    assertThat(outlines).doesNotHaveDuplicates().noneMatch(BitSet::isEmpty);
  }
}
