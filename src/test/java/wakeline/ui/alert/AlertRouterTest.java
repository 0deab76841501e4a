package wakeline.ui.alert;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.chat.view.ChatNotification;
import wakeline.desktop.preferences.Preferences;
import wakeline.desktop.preferences.Preferences.Option;
import wakeline.desktop.tray.Notification;
import wakeline.ui.kit.Tone;

class AlertRouterTest {
  private static final FocusState AWAY = new FocusState(false, "Chat", "a");
  private static final UserAlert ALARM =
      UserAlert.health("The gateway crashed", "It left no reason.");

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

  private static Optional<UserAlert> ended(String chat, TurnEnding ending) {
    return UserAlert.of(
        new ChatNotification.Finished(
            chat, "Taxes", false, new TurnResult("", ending, "## **Done**\n`ok`", "")));
  }

  @Test
  void aTurnWithABlockedCommandIsNotAnnouncedAsASuccess() {
    var result = new TurnResult("", TurnEnding.ANSWERED, "It was not run.", "", true);

    UserAlert alert =
        UserAlert.of(new ChatNotification.Finished("a", "Taxes", false, result)).orElseThrow();

    assertThat(alert.headline()).isEqualTo("A command was blocked");
    assertThat(alert.tone()).isEqualTo(Tone.WARN);
  }

  private static UserAlert reply(String chat) {
    return ended(chat, TurnEnding.ANSWERED).orElseThrow();
  }

  private static UserAlert approval(String chat) {
    return UserAlert.of(
            new ChatNotification.Asked(
                chat, "Taxes", false, new Request.Approval("1", "rm -rf x", "", List.of(), true)))
        .orElseThrow();
  }

  @Test
  void whatTheUserLooksAtRaisesNothingAndTheRestShowsInTheWindow() {
    router.setFocus(new FocusState(true, "Chat", "a"));
    Stream.of(reply("a"), reply("b")).forEach(router::raise);
    router.setFocus(new FocusState(true, "Health", "a"));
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
    router.setFocus(new FocusState(true, "Chat", "a"));

    assertThat(window.alerts()).containsExactly(ALARM);
    window.posted.getFirst().onClick().run();
    assertThat(visited).containsExactly(ALARM);
  }

  @Test
  void awayFromTheWindowTheSystemTellsUntilThePlaceIsSeen() {
    router.setFocus(AWAY);
    Stream.of(approval("a"), reply("a"), ALARM).forEach(router::raise);
    assertThat(system.alerts()).containsExactly(reply("a"), ALARM);

    system.posted.getLast().onClick().run();
    assertThat(visited).containsExactly(ALARM);
    router.setFocus(new FocusState(true, "Health", "a"));
    assertThat(system.alerts()).containsExactly(reply("a"));
    assertThat(window.alerts()).isEmpty();
  }

  @Test
  void whatTheSystemCannotShowWaitsInTheWindowUnlessItWasSeenMeanwhile() {
    router.setFocus(AWAY);
    Stream.of(reply("a"), reply("b")).forEach(router::raise);
    List<Posted> refused = List.copyOf(system.posted);
    router.setFocus(new FocusState(true, "Chat", "a"));
    refused.forEach(it -> it.onUnavailable().run());

    assertThat(window.alerts()).containsExactly(reply("b"));
  }

  @Test
  void aRequestThatEndedElsewhereIsTakenBackButAReplyIsNot() {
    Stream.of(approval("a"), reply("b")).forEach(router::raise);
    Stream.of("a", "b").forEach(router::withdrawRequest);
    assertThat(system.alerts()).containsExactly(reply("b"));
  }

  @Test
  void anAlarmThatIsOverIsTakenBackAlone() {
    Stream.of(ALARM, UserAlert.health("The gateway is wedged", "")).forEach(router::raise);
    router.withdrawAlarm("The gateway is wedged");
    assertThat(system.alerts()).containsExactly(ALARM);
  }

  @Test
  void aKindThatIsSwitchedOffAndAStoppedTurnAreSilent() {
    preferences = preferences.with(Option.NOTIFY_REPLIES, false);
    Stream.of(reply("a"), approval("b")).forEach(router::raise);
    assertThat(system.alerts()).containsExactly(approval("b"));
    assertThat(ended("a", TurnEnding.STOPPED)).isEmpty();
  }

  @Test
  void aNotificationHoldsTheChatsWordsOnlyIfTheUserAllows() {
    assertThat(reply("a").toNotification(true))
        .isEqualTo(new Notification("chat a", "Reply finished: Taxes", "Done ok", false));
    assertThat(approval("a").toNotification(false))
        .isEqualTo(new Notification("chat a", "Approval needed", "", true));
  }
}
