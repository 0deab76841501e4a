package wakeline.desktop.tray;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.core.ThrowingRunnable;
import org.freedesktop.dbus.interfaces.Properties;
import org.freedesktop.dbus.types.UInt32;
import org.freedesktop.dbus.types.Variant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import wakeline.desktop.PrivateBus;
import wakeline.desktop.dbus.DbusMenu;
import wakeline.desktop.dbus.StatusNotifierItem;

/** On a real bus, with a stand-in for the desktop. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "It needs D-Bus")
class DesktopSessionTest {
  private final List<String> events = new CopyOnWriteArrayList<>();
  private PrivateBus bus;
  private DesktopSession session;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    bus = new PrivateBus(folder);
    session = new DesktopSession(Map.of("DBUS_SESSION_BUS_ADDRESS", bus.address()));
  }

  @AfterEach
  void stop() {
    if (bus != null) {
      session.close();
      bus.close();
    }
  }

  private void post(String subject, String body) {
    session.notify(
        new Notification(subject, "Title", body, false),
        () -> events.add("clicked " + body),
        () -> events.add("nowhere " + body));
  }

  private void addIcon() {
    session.addIcon(
        List.of(
            new StatusIcon.Action("Open", () -> events.add("open")),
            new StatusIcon.Action("Quit", () -> events.add("quit"))));
  }

  private static void soon(ThrowingRunnable assertion) {
    await()
        .atMost(Duration.ofSeconds(40))
        .pollInterval(Duration.ofMillis(20))
        .untilAsserted(assertion);
  }

  @Test
  void aClickReachesItsOwnNotificationAndTheRestAreTakenBack() throws Exception {
    try (var panel = new FakePanel(bus)) {
      post("a", "old");
      post("a", "new");
      post("b", "<b>1</b> &\0\n2");
      post("c", "seen");
      session.withdraw("c");
      soon(
          () ->
              assertThat(panel.shown())
                  .containsOnly("Title | new", "Title | &lt;b&gt;1&lt;/b&gt; &amp; 2"));

      panel.click("new");
      soon(() -> assertThat(events).containsExactly("clicked new"));
      session.close();
      assertThat(panel.shown()).isEmpty();
    }
  }

  @Test
  void withNoServiceOrNoBusTheCallerIsTold() {
    post("a", "no service");
    soon(() -> assertThat(events).containsExactly("nowhere no service"));
    bus.close();
    post("a", "no bus");
    soon(() -> assertThat(events).endsWith("nowhere no bus"));
  }

  @Test
  void theIconGivesItsWordsAndItsActions() throws Exception {
    try (var panel = new FakePanel(bus).withTray(true)) {
      addIcon();
      soon(() -> assertThat(session.iconVisible().get()).isTrue());
      session.show(
          new StatusIcon.Content(StatusIcon.Content.BLANK.pixels(), List.of("R&D: Connected")));
      soon(() -> assertThat(panel.tooltip()).isEqualTo("R&amp;D: Connected"));

      DbusMenu menu = panel.icon(DbusMenu.PATH, DbusMenu.class);
      List<DbusMenu.Item> items = menu.items(List.of(), List.of());
      assertThat(items.getFirst().properties.get("label").getValue()).isEqualTo("R&D: Connected");
      panel.icon(StatusNotifierItem.PATH, StatusNotifierItem.class).activate(0, 0);
      menu.event(items.getFirst().id, "clicked", new Variant<>(0), new UInt32(0));
      menu.event(items.getLast().id, "clicked", new Variant<>(0), new UInt32(0));
      assertThat(events).containsExactly("open", "quit");
    }
  }

  @Test
  void theIconShowsOnlyWhileAPanelDoes() throws Exception {
    try (var _ = new FakePanel(bus).withTray(true)) {
      addIcon();
      soon(() -> assertThat(session.iconVisible().get()).isTrue());
    }
    soon(() -> assertThat(session.iconVisible().get()).isFalse());
    try (var _ = new FakePanel(bus).withTray(true)) {
      soon(() -> assertThat(session.iconVisible().get()).isTrue());
      session.removeIcon();
      soon(() -> assertThat(session.iconVisible().get()).isFalse());
    }
  }

  @Test
  void aWatcherWithNoPanelIsNoTray() throws Exception {
    try (var panel = new FakePanel(bus).withTray(false)) {
      addIcon();
      // Each passes through the session's thread behind all that came before it.
      for (String marker : List.of("one", "two")) {
        post("a", marker);
        soon(() -> assertThat(panel.shown()).contains("Title | " + marker));
      }
      assertThat(panel.icon(StatusNotifierItem.PATH, Properties.class).GetAll(""))
          .containsKey("Menu");
      assertThat(session.iconVisible().get()).isFalse();
    }
  }
}
