package wakeline.ui.alert;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import wakeline.desktop.preferences.Preferences;
import wakeline.desktop.preferences.Preferences.Option;
import wakeline.desktop.tray.Notification;
import wakeline.inbox.InboxItem;

class AlertRouterTest {
  private static final FocusState AWAY = new FocusState(false, "Chat", "home", "a");
  private static final UserAlert ALARM =
      new UserAlert(
          "home",
          "",
          new InboxItem(
              "crash",
              InboxItem.Kind.ALARM,
              Instant.EPOCH,
              new InboxItem.Summary(InboxItem.Level.BAD, "The gateway crashed", ""),
              Optional.empty()));

  private final FakeDisplay system = new FakeDisplay();
  private final FakeDisplay window = new FakeDisplay();
  private final List<UserAlert> visited = new ArrayList<>();
  private Preferences preferences = Preferences.DEFAULT;
  private final AlertRouter router =
      new AlertRouter(system, window, () -> preferences, visited::add);

  private record Posted(UserAlert alert, Runnable onClick, Runnable onUnavailable) {}

  private static final class FakeDisplay implements AlertRouter.Display {
    final List<Posted> posted = new ArrayList<>();
    boolean reportsClicks = true;

    @Override
    public boolean reportsClicks() {
      return reportsClicks;
    }

    @Override
    public void show(UserAlert alert, Runnable onClick, Runnable onUnavailable) {
      posted.add(new Posted(alert, onClick, onUnavailable));
    }

    @Override
    public void withdraw(String subject) {
      posted.removeIf(it -> it.alert().subject().equals(subject));
    }

    List<UserAlert> alerts() {
      return posted.stream().map(Posted::alert).toList();
    }
  }

  private static UserAlert inChat(String chat, InboxItem.Kind kind, String headline, String text) {
    var summary = new InboxItem.Summary(InboxItem.Level.GOOD, headline, text);
    return new UserAlert(
        "home",
        "",
        new InboxItem(
            kind + chat,
            kind,
            Instant.EPOCH,
            summary,
            Optional.of(new InboxItem.ChatLink(chat, "Taxes"))));
  }

  private static UserAlert reply(String chat) {
    return inChat(chat, InboxItem.Kind.REPLY, "Reply finished", "Done ok");
  }

  private static UserAlert approval(String chat) {
    return inChat(chat, InboxItem.Kind.APPROVAL, "Approval needed", "rm -rf x");
  }

  @Test
  void aChatOnAnotherGatewayIsNotTheOneInViewThoughItHasTheSameId() {
    var elsewhere = new UserAlert("work", "Work", approval("a").item());
    router.setFocus(new FocusState(true, "Chat", "home", "a"));

    Stream.of(approval("a"), elsewhere).forEach(router::raise);

    assertThat(window.alerts()).containsExactly(elsewhere);
    assertThat(elsewhere.toNotification(false).title()).isEqualTo("Work: Approval needed");
    router.setFocus(new FocusState(true, "Inbox", "home", "a"));
    assertThat(window.alerts()).isEmpty();
  }

  @Test
  void whatTheUserLooksAtRaisesNothingAndTheRestShowsInTheWindow() {
    router.setFocus(new FocusState(true, "Chat", "home", "a"));
    Stream.of(reply("a"), reply("b")).forEach(router::raise);
    router.setFocus(new FocusState(true, "Health", "home", "a"));
    Stream.of(ALARM, approval("a")).forEach(router::raise);

    assertThat(window.alerts()).containsExactly(reply("b"), approval("a"));
    assertThat(system.alerts()).isEmpty();
  }

  @Test
  void whereAClickOnlyRaisesTheWindowOneCardThereLeadsToThePlace() {
    system.reportsClicks = false;
    router.setFocus(AWAY);
    router.raise(ALARM);
    assertThat(window.alerts()).containsExactly(ALARM);

    system.posted.getFirst().onUnavailable().run();
    router.setFocus(new FocusState(true, "Chat", "home", "a"));

    assertThat(window.alerts()).containsExactly(ALARM);
    window.posted.getFirst().onClick().run();
    assertThat(visited).containsExactly(ALARM);
  }

  @Test
  void awayFromTheWindowTheSystemTellsUntilThePlaceIsSeen() {
    router.setFocus(AWAY);
    Stream.of(reply("a"), reply("a"), ALARM).forEach(router::raise);
    assertThat(system.alerts()).containsExactly(reply("a"), ALARM);

    system.posted.getLast().onClick().run();
    assertThat(visited).containsExactly(ALARM);
    router.setFocus(new FocusState(true, "Health", "home", "a"));
    assertThat(system.alerts()).containsExactly(reply("a"));
    assertThat(window.alerts()).isEmpty();
  }

  @Test
  void whatTheSystemCannotShowWaitsInTheWindowUnlessItWasSeenMeanwhile() {
    router.setFocus(AWAY);
    Stream.of(reply("a"), reply("b")).forEach(router::raise);
    List<Posted> refused = List.copyOf(system.posted);
    router.setFocus(new FocusState(true, "Chat", "home", "a"));
    refused.forEach(it -> it.onUnavailable().run());

    assertThat(window.alerts()).containsExactly(reply("b"));
  }

  @Test
  void anAlertIsTakenBackAlone() {
    Stream.of(approval("a"), reply("b")).forEach(router::raise);
    router.withdraw(approval("a")::equals);
    assertThat(system.alerts()).containsExactly(reply("b"));
  }

  @Test
  void aKindThatIsSwitchedOffIsSilent() {
    preferences = preferences.with(Option.NOTIFY_REPLIES, false);
    Stream.of(reply("a"), approval("b")).forEach(router::raise);
    assertThat(system.alerts()).containsExactly(approval("b"));
  }

  @Test
  void aNotificationHoldsTheChatsWordsOnlyIfTheUserAllows() {
    assertThat(reply("a").toNotification(true))
        .isEqualTo(new Notification("home REPLYa", "Reply finished: Taxes", "Done ok", false));
    assertThat(approval("a").toNotification(false))
        .isEqualTo(new Notification("home APPROVALa", "Approval needed", "", true));
  }
}
