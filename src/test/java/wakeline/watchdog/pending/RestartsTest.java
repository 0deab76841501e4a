package wakeline.watchdog.pending;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.watchdog.Catalogue.STRIKES;
import static wakeline.watchdog.pending.Pending.Standing.RESTARTED;
import static wakeline.watchdog.pending.Pending.Standing.UNSEEN;
import static wakeline.watchdog.pending.Pending.Standing.WAITING;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.connection.SavedConnections;
import wakeline.net.GatewayAddress;
import wakeline.store.Database;
import wakeline.watchdog.Catalogue;
import wakeline.watchdog.Change;
import wakeline.watchdog.ConfigStore.Support;
import wakeline.watchdog.FakeConfigStore;
import wakeline.watchdog.SaveReport;
import wakeline.watchdog.Setting;
import wakeline.watchdog.TakesEffect;
import wakeline.watchdog.TestEditors;
import wakeline.watchdog.pending.Pending.Standing;

class RestartsTest {
  private static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");

  private final FakeConfigStore store = new FakeConfigStore();
  private Database database;
  private String connection;
  private Restarts restarts;
  private TrackedEditor editor;
  private Boot atSave = alive("first");

  private static Boot alive(String id) {
    return new Boot.Alive(id, Optional.empty());
  }

  private static Boot started(String id, int secondsAfterSave) {
    return new Boot.Alive(id, Optional.of(NOW.plusSeconds(secondsAfterSave)));
  }

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    database = Database.open(folder.resolve("wakeline.db"));
    connection = new SavedConnections(database).at(GatewayAddress.parse("localhost")).id();
    launch();
  }

  @AfterEach
  void close() {
    database.close();
  }

  private void launch() {
    restarts = new Restarts(database, connection, Catalogue.HERMES);
    editor = new TrackedEditor(TestEditors.of(store), restarts, _ -> atSave, () -> NOW);
  }

  private SaveReport save(Setting setting, String typed) throws IOException {
    return editor.save(List.of(Change.set(editor.read().of(setting), setting.parse(typed))));
  }

  private List<Standing> standings() throws IOException {
    database.await(_ -> "the steps before this one are done");
    return restarts.pending().get().stream().map(Pending::standing).toList();
  }

  private List<Standing> after(Boot boot) throws IOException {
    restarts.see(boot, List.of(TakesEffect.AT_GATEWAY_RESTART));
    return standings();
  }

  @Test
  void waitsAcrossLaunchesUntilAnotherBootIsSeen() throws IOException {
    save(STRIKES, "5");
    assertThat(standings()).containsExactly(WAITING);

    launch();
    assertThat(after(new Boot.Unseen())).containsExactly(UNSEEN);
    assertThat(after(alive("first"))).containsExactly(WAITING);
    assertThat(after(new Boot.Down())).containsExactly(WAITING);
    assertThat(after(started("a late look at an earlier one", -60))).containsExactly(WAITING);
    assertThat(after(alive("second"))).containsExactly(RESTARTED);
    assertThat(after(new Boot.Unseen())).containsExactly(RESTARTED);

    restarts.dismiss(restarts.pending().get().getFirst());
    assertThat(standings()).isEmpty();
  }

  @Test
  void afterASaveWhileDownAnyBootCounts() throws IOException {
    atSave = new Boot.Down();
    save(STRIKES, "5");
    assertThat(after(alive("first"))).containsExactly(RESTARTED);
  }

  @Test
  void afterABlindSaveABootOfUnknownAgeProvesNothing() throws IOException {
    atSave = new Boot.Unseen();
    save(STRIKES, "5");
    assertThat(after(alive("first"))).containsExactly(UNSEEN);
    assertThat(after(alive("second"))).containsExactly(RESTARTED);
  }

  @Test
  void afterABlindSaveTheAgeOfABootDecides() throws IOException {
    atSave = new Boot.Unseen();
    save(STRIKES, "5");
    assertThat(after(started("first", -60))).containsExactly(WAITING);
    save(STRIKES, "6");
    assertThat(after(started("second", 60))).containsExactly(RESTARTED);
  }

  @Test
  void eachProcessIsWaitedForByItself() throws IOException {
    save(STRIKES, "5");
    save(Catalogue.HERMES.find("ws_ping_timeout").orElseThrow(), "5");
    save(Catalogue.HERMES.find("turn_liveness.timeout_s").orElseThrow(), "5");
    after(alive("second"));
    assertThat(restarts.pending().get())
        .map(Pending::sentence)
        .containsExactly(
            "Restart pending: Server's ping timeout. In force once the web server restarts.",
            "Restarted since saving: Strikes.");
  }

  @Test
  void anUndoNeedsARestartOnlyAfterOne() throws IOException {
    editor.undo(save(STRIKES, "5").receipt().orElseThrow());
    assertThat(standings()).isEmpty();

    SaveReport report = save(STRIKES, "5");
    atSave = alive("second");
    editor.undo(report.receipt().orElseThrow());
    assertThat(standings()).containsExactly(WAITING);
  }

  @Test
  void aValueThatIsHiddenOrIgnoredNeverShowsAsRestarted() throws IOException {
    save(STRIKES, "5");
    store.text += "loop_watchdog_max_strikes: .nan\n";
    editor.read();
    assertThat(after(alive("second"))).isEmpty();

    store.support = Support.TOO_OLD;
    save(STRIKES, "6");
    assertThat(after(alive("third"))).isEmpty();
  }
}
