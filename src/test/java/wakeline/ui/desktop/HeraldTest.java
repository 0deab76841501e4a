package wakeline.ui.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import wakeline.chat.ChatNews;
import wakeline.chat.Ending;
import wakeline.chat.Request;
import wakeline.chat.TurnResult;
import wakeline.desktop.Preferences;
import wakeline.desktop.Preferences.Option;
import wakeline.desktop.session.Notification;
import wakeline.ui.kit.Tone;

class HeraldTest {
  private static final Gaze AWAY = new Gaze(false, "Chat", "a");
  private static final Alert ALARM = Alert.health("The gateway crashed", "It left no reason.");

  private final Board system = new Board();
  private final Board window = new Board();
  private final List<Alert> visited = new ArrayList<>();
  private Preferences preferences = Preferences.DEFAULT;
  private final Herald herald = new Herald(system, window, () -> preferences, visited::add);

  private record Posted(Alert alert, Runnable clicked, Runnable nowhere) {}

  private static final class Board implements Herald.Outlet {
    final List<Posted> posted = new ArrayList<>();
    boolean reportsClicks = true;

    @Override
    public boolean reportsClicks() {
      return reportsClicks;
    }

    @Override
    public void show(Alert alert, Runnable clicked, Runnable nowhere) {
      posted.add(new Posted(alert, clicked, nowhere));
    }

    @Override
    public void withdraw(String subject) {
      posted.removeIf(it -> it.alert().subject().equals(subject));
    }

    List<Alert> alerts() {
      return posted.stream().map(Posted::alert).toList();
    }
  }

  private static Optional<Alert> ended(String chat, Ending ending) {
    return Alert.of(
        new ChatNews.Finished(
            chat, "Taxes", false, new TurnResult("", ending, "## **Done**\n`ok`", "")));
  }

  @Test
  void aTurnWithABlockedCommandIsNotAnnouncedAsASuccess() {
    var result = new TurnResult("", Ending.ANSWERED, "It was not run.", "", true);

    Alert alert = Alert.of(new ChatNews.Finished("a", "Taxes", false, result)).orElseThrow();

    assertThat(alert.headline()).isEqualTo("A command was blocked");
    assertThat(alert.tone()).isEqualTo(Tone.WARN);
  }

  private static Alert reply(String chat) {
    return ended(chat, Ending.ANSWERED).orElseThrow();
  }

  private static Alert approval(String chat) {
    return Alert.of(
            new ChatNews.Asked(
                chat, "Taxes", false, new Request.Approval("1", "rm -rf x", "", List.of(), true)))
        .orElseThrow();
  }

  @Test
  void whatTheUserLooksAtRaisesNothingAndTheRestShowsInTheWindow() {
    herald.look(new Gaze(true, "Chat", "a"));
    Stream.of(reply("a"), reply("b")).forEach(herald::raise);
    herald.look(new Gaze(true, "Health", "a"));
    Stream.of(ALARM, approval("a")).forEach(herald::raise);

    assertThat(window.alerts()).containsExactly(reply("b"), approval("a"));
    assertThat(system.alerts()).isEmpty();
  }

  @Test
  void whereAClickOnlyRaisesTheWindowOneCardThereLeadsToThePlace() {
    system.reportsClicks = false;
    herald.look(AWAY);
    herald.raise(ALARM);
    assertThat(window.alerts()).containsExactly(ALARM);

    system.posted.getFirst().nowhere().run();
    herald.look(new Gaze(true, "Chat", "a"));

    assertThat(window.alerts()).containsExactly(ALARM);
    window.posted.getFirst().clicked().run();
    assertThat(visited).containsExactly(ALARM);
  }

  @Test
  void awayFromTheWindowTheSystemTellsUntilThePlaceIsSeen() {
    herald.look(AWAY);
    Stream.of(approval("a"), reply("a"), ALARM).forEach(herald::raise);
    assertThat(system.alerts()).containsExactly(reply("a"), ALARM);

    system.posted.getLast().clicked().run();
    assertThat(visited).containsExactly(ALARM);
    herald.look(new Gaze(true, "Health", "a"));
    assertThat(system.alerts()).containsExactly(reply("a"));
    assertThat(window.alerts()).isEmpty();
  }

  @Test
  void whatTheSystemCannotShowWaitsInTheWindowUnlessItWasSeenMeanwhile() {
    herald.look(AWAY);
    Stream.of(reply("a"), reply("b")).forEach(herald::raise);
    List<Posted> refused = List.copyOf(system.posted);
    herald.look(new Gaze(true, "Chat", "a"));
    refused.forEach(it -> it.nowhere().run());

    assertThat(window.alerts()).containsExactly(reply("b"));
  }

  @Test
  void aRequestThatEndedElsewhereIsTakenBackButAReplyIsNot() {
    Stream.of(approval("a"), reply("b")).forEach(herald::raise);
    Stream.of("a", "b").forEach(herald::noLongerWaits);
    assertThat(system.alerts()).containsExactly(reply("b"));
  }

  @Test
  void anAlarmThatIsOverIsTakenBackAlone() {
    Stream.of(ALARM, Alert.health("The gateway is wedged", "")).forEach(herald::raise);
    herald.alarmIsOver("The gateway is wedged");
    assertThat(system.alerts()).containsExactly(ALARM);
  }

  @Test
  void aKindThatIsSwitchedOffAndAStoppedTurnAreSilent() {
    preferences = preferences.with(Option.NOTIFY_REPLIES, false);
    Stream.of(reply("a"), approval("b")).forEach(herald::raise);
    assertThat(system.alerts()).containsExactly(approval("b"));
    assertThat(ended("a", Ending.STOPPED)).isEmpty();
  }

  @Test
  void aNotificationHoldsTheChatsWordsOnlyIfTheUserAllows() {
    assertThat(reply("a").notification(true))
        .isEqualTo(new Notification("chat a", "Reply finished: Taxes", "Done ok", false));
    assertThat(approval("a").notification(false))
        .isEqualTo(new Notification("chat a", "Approval needed", "", true));
  }
}
