package wakeline.watchdog.pending;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.hermes.config.catalogue.LoopSection.STRIKES;
import static wakeline.watchdog.pending.PendingRestart.Status.RESTARTED;
import static wakeline.watchdog.pending.PendingRestart.Status.UNSEEN;
import static wakeline.watchdog.pending.PendingRestart.Status.WAITING;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.connection.saved.Products;
import wakeline.connection.saved.SavedConnectionStore;
import wakeline.hermes.config.FakeConfigStore;
import wakeline.hermes.config.TestEditors;
import wakeline.hermes.config.catalogue.HermesCatalogue;
import wakeline.net.GatewayAddress;
import wakeline.store.Database;
import wakeline.watchdog.SaveResult;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingSupport;
import wakeline.watchdog.TakesEffect;
import wakeline.watchdog.pending.PendingRestart.Status;

class PendingRestartTrackerTest {
  private static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");

  private final FakeConfigStore store = new FakeConfigStore();
  private Database database;
  private String connection;
  private PendingRestartTracker restarts;
  private TrackedEditor editor;
  private BootState atSave = alive("first");

  private static BootState alive(String id) {
    return new BootState.Alive(id, Optional.empty());
  }

  private static BootState started(String id, int secondsAfterSave) {
    return new BootState.Alive(id, Optional.of(NOW.plusSeconds(secondsAfterSave)));
  }

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    database = Database.open(folder.resolve("wakeline.db"));
    connection =
        new SavedConnectionStore(database)
            .findOrCreate(GatewayAddress.parse("localhost"), Products.DEFAULT)
            .id();
    launch();
  }

  @AfterEach
  void close() {
    database.close();
  }

  private void launch() {
    restarts = new PendingRestartTracker(database, connection, HermesCatalogue.CATALOGUE);
    editor = new TrackedEditor(TestEditors.of(store), restarts, _ -> atSave, () -> NOW);
  }

  private SaveResult save(Setting setting, String typed) throws IOException {
    return editor.save(List.of(SettingChange.set(editor.read().of(setting), setting.parse(typed))));
  }

  private List<Status> standings() throws IOException {
    database.await(_ -> "the steps before this one are done");
    return restarts.pending().get().stream().map(PendingRestart::status).toList();
  }

  private List<Status> after(BootState boot) throws IOException {
    restarts.observe(boot, List.of(TakesEffect.AT_GATEWAY_RESTART));
    return standings();
  }

  @Test
  void waitsAcrossLaunchesUntilAnotherBootIsSeen() throws IOException {
    save(STRIKES, "5");
    assertThat(standings()).containsExactly(WAITING);

    launch();
    assertThat(after(new BootState.Unseen())).containsExactly(UNSEEN);
    assertThat(after(alive("first"))).containsExactly(WAITING);
    assertThat(after(new BootState.Down())).containsExactly(WAITING);
    assertThat(after(started("a late look at an earlier one", -60))).containsExactly(WAITING);
    assertThat(after(alive("second"))).containsExactly(RESTARTED);
    assertThat(after(new BootState.Unseen())).containsExactly(RESTARTED);

    restarts.dismiss(restarts.pending().get().getFirst());
    assertThat(standings()).isEmpty();
  }

  @Test
  void afterASaveWhileDownAnyBootCounts() throws IOException {
    atSave = new BootState.Down();
    save(STRIKES, "5");
    assertThat(after(alive("first"))).containsExactly(RESTARTED);
  }

  @Test
  void afterABlindSaveABootOfUnknownAgeProvesNothing() throws IOException {
    atSave = new BootState.Unseen();
    save(STRIKES, "5");
    assertThat(after(alive("first"))).containsExactly(UNSEEN);
    assertThat(after(alive("second"))).containsExactly(RESTARTED);
  }

  @Test
  void afterABlindSaveTheAgeOfABootDecides() throws IOException {
    atSave = new BootState.Unseen();
    save(STRIKES, "5");
    assertThat(after(started("first", -60))).containsExactly(WAITING);
    save(STRIKES, "6");
    assertThat(after(started("second", 60))).containsExactly(RESTARTED);
  }

  @Test
  void eachProcessIsWaitedForByItself() throws IOException {
    save(STRIKES, "5");
    save(HermesCatalogue.CATALOGUE.find("ws_ping_timeout").orElseThrow(), "5");
    save(HermesCatalogue.CATALOGUE.find("turn_liveness.timeout_s").orElseThrow(), "5");
    after(alive("second"));
    assertThat(restarts.pending().get())
        .map(PendingRestart::message)
        .containsExactly(
            "Your change to “Chat server's ping timeout” applies once the chat server restarts.",
            "The gateway service has restarted since you changed “Strikes”, so the change should now apply.");
  }

  @Test
  void anUndoNeedsARestartOnlyAfterOne() throws IOException {
    editor.undo(save(STRIKES, "5").receipt().orElseThrow());
    assertThat(standings()).isEmpty();

    SaveResult result = save(STRIKES, "5");
    atSave = alive("second");
    editor.undo(result.receipt().orElseThrow());
    assertThat(standings()).containsExactly(WAITING);
  }

  @Test
  void aValueThatIsHiddenOrIgnoredNeverShowsAsRestarted() throws IOException {
    save(STRIKES, "5");
    store.text += "loop_watchdog_max_strikes: .nan\n";
    editor.read();
    assertThat(after(alive("second"))).isEmpty();

    store.support = SettingSupport.TOO_OLD;
    save(STRIKES, "6");
    assertThat(after(alive("third"))).isEmpty();
  }
}
