package wakeline.ui.watchdog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import org.junit.jupiter.api.Test;
import wakeline.hermes.config.FakeConfigStore;
import wakeline.hermes.config.TestEditors;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Tone;
import wakeline.watchdog.SettingSupport;

class WatchdogViewModelTest {
  private final FakeConfigStore store = new FakeConfigStore();
  private final Deque<Runnable> answers = new ArrayDeque<>();
  private final MemoryDraftStore disk = new MemoryDraftStore();
  private final WatchdogViewModel model = launch();
  private final SectionViewModel loop = model.sections().getFirst();
  private final SettingViewModel interval = loop.drafts().get(1);
  private final SettingViewModel strikes = loop.drafts().get(3);

  private WatchdogViewModel launch() {
    var launched =
        new WatchdogViewModel(
            TestEditors.of(store), disk, Runnable::run, new FxBridge(answers::add));
    settle();
    return launched;
  }

  private void settle() {
    while (!answers.isEmpty()) {
      answers.removeFirst().run();
    }
  }

  private void load(String gateway) {
    store.text = "gateway: {" + gateway + "}\n";
    model.refresh();
    settle();
  }

  private void save() {
    model.save();
    settle();
  }

  @Test
  void theSentenceFollowsTheDraftAndABadValueBlocksTheSave() {
    load("");
    assertThat(loop.forecast().getValue().message()).contains("90 to 120 s");
    strikes.text().set("5");
    assertThat(loop.forecast().getValue().message()).contains("170 to 200 s");

    interval.text().set("0,5");
    assertThat(interval.remark().getValue().text()).contains("1 to 3600 s");
    save();
    assertThat(store.writes).isEmpty();
  }

  @Test
  void onlyARiskThatTheDraftAddsStandsBesideSave() {
    load("startup_watchdog: false");
    strikes.text().set("4");
    assertThat(model.caution().getValue()).isNull();

    strikes.text().set("50");
    assertThat(model.caution().getValue().text()).contains("hide a real freeze");
    save();
    assertThat(model.caution().getValue()).isNull();
  }

  @Test
  void aSavedDraftShowsWhatWasReadBack() {
    load("");
    interval.text().set("2 min");
    save();

    assertThat(interval.text().get()).isEqualTo("120");
    assertThat(model.result().getValue().tone()).isEqualTo(Tone.GOOD);
    assertThat(model.cannotSave().get()).isTrue();

    strikes.text().set("4");
    assertThat(model.result().getValue()).isNull();
  }

  @Test
  void aDraftMadeOfflineIsKeptAndNeverSentByItself() {
    store.offline = true;
    load("loop_watchdog_probe_interval_s: 20");
    assertThat(model.readError().getValue().text()).contains("Nothing is listening", "defaults");
    strikes.text().set("5");
    save();

    store.offline = false;
    load("loop_watchdog_probe_interval_s: 20");
    assertThat(model.readError().getValue()).isNull();
    assertThat(interval.text().get()).isEqualTo("20");
    assertThat(strikes.text().get()).isEqualTo("5");
    assertThat(store.writes).isEmpty();

    save();
    assertThat(store.writes).containsExactly("merge [Strikes]");
  }

  @Test
  void aFailedSaveKeepsTheDraftAndCanBeTriedAgain() {
    load("");
    strikes.text().set("5");
    store.offline = true;
    save();
    assertThat(model.result().getValue().text())
        .contains("Nothing was saved", "Nothing is listening");

    store.offline = false;
    save();
    assertThat(store.text).contains("loop_watchdog_max_strikes: 5");
  }

  @Test
  void aRefreshDoesNotHideAConflictAndASecondSaveOverwrites() {
    load("");
    strikes.text().set("5");
    load("loop_watchdog_max_strikes: 8");
    save();
    assertThat(model.result().getValue().text()).contains("changed meanwhile");
    assertThat(store.writes).isEmpty();

    save();
    assertThat(store.text).contains("loop_watchdog_max_strikes: 5");
  }

  @Test
  void aRefreshThatAgreesWithTheDraftEndsIt() {
    load("");
    strikes.text().set("5");
    load("loop_watchdog_max_strikes: 5");
    assertThat(model.cannotDiscard().get()).isTrue();
  }

  @Test
  void aSlowReadCannotUndoASave() {
    load("");
    strikes.text().set("5");
    model.refresh();
    Runnable slowRead = answers.removeFirst();
    save();
    slowRead.run();
    assertThat(strikes.text().get()).isEqualTo("5");
  }

  @Test
  void aResetRemovesEvenAValueThatTheGatewayIgnores() {
    load("loop_watchdog_probe_interval_s: 99999, loop_watchdog_max_strikes: 5");
    assertThat(interval.text().get()).isEqualTo("30");
    assertThat(interval.remark().getValue().text()).contains("99999");

    model.resetAll();
    assertThat(store.writes).isEmpty();
    save();
    assertThat(store.text).doesNotContain("loop_watchdog");
    assertThat(model.cannotReset().get()).isTrue();
  }

  @Test
  void discardReturnsToTheFile() {
    load("loop_watchdog_max_strikes: 5");
    model.resetAll();
    interval.text().set("soon");
    model.discard();

    assertThat(strikes.text().get()).isEqualTo("5");
    assertThat(interval.remark().getValue()).isNull();
    assertThat(model.cannotSave().get()).isTrue();
  }

  @Test
  void warnsOfAnOldGatewayAndOfCommentsBeforeTheSave() {
    store.support = SettingSupport.TOO_OLD;
    load("\n# mine\n");
    strikes.text().set("5");
    assertThat(loop.supportNotice().getValue().text()).contains("too old");
    save();
    assertThat(model.result().getValue().text()).contains("comments", "Save again");
    assertThat(store.writes).isEmpty();
    save();
    assertThat(store.writes).hasSize(1);
  }

  @Test
  void aDraftOutlivesALaunchWithNoGatewayAndIsForgottenOnceSaved() {
    load("loop_watchdog_max_strikes: 5, loop_watchdog_probe_interval_s: 9");
    strikes.text().set("3");
    interval.reset();

    store.offline = true;
    launch().refresh();
    settle();
    store.offline = false;
    WatchdogViewModel later = launch();
    later.refresh();
    settle();
    assertThat(later.diff().getValue()).isEqualTo(model.diff().getValue()).hasSize(3);
    assertThat(store.writes).isEmpty();

    later.save();
    settle();
    assertThat(disk.edits).isEmpty();
  }

  @Test
  void anUnknownValueLeavesItsFieldBlankAndAnyValueReplacesIt() {
    load("loop_watchdog_max_strikes: '${STRIKES}', loop_watchdog: '${ON}'");
    assertThat(strikes.text().get()).isEmpty();
    assertThat(loop.drafts().getFirst().text().get()).as("the switch").isEqualTo("true");
    assertThat(loop.forecast().getValue().message()).contains("cannot tell");
    assertThat(model.diff().getValue()).isEmpty();

    strikes.text().set("3");
    save();
    assertThat(store.text).contains("loop_watchdog_max_strikes: 3", "${ON}");
  }

  @Test
  void aDraftThatCannotBeKeptSaysSo() {
    disk.full = true;
    strikes.text().set("5");
    settle();
    assertThat(model.result().getValue().text()).contains("lost if you quit", "The disk is full.");
  }
}
