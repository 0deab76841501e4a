package wakeline.ui.alert;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import wakeline.desktop.preferences.Preferences;
import wakeline.desktop.preferences.Preferences.Option;

/** Decides where each alert goes, if anywhere, and takes it back once it is seen or outdated. */
final class AlertRouter {
  private final Display system;
  private final Display window;
  private final Supplier<Preferences> preferences;
  private final Consumer<UserAlert> goTo;
  private final Map<String, UserAlert> active = new HashMap<>();
  private FocusState focus = new FocusState(false, "", "");

  /** Shows alerts. It runs its callbacks on the FX thread. */
  interface Display {
    /** Runs {@code onUnavailable} if it cannot show the alert. */
    void show(UserAlert alert, Runnable onClick, Runnable onUnavailable);

    void withdraw(String subject);

    /** Returns whether this display ever runs {@code onClick}. */
    default boolean reportsClicks() {
      return true;
    }
  }

  AlertRouter(
      Display system, Display window, Supplier<Preferences> preferences, Consumer<UserAlert> goTo) {
    this.system = system;
    this.window = window;
    this.preferences = preferences;
    this.goTo = goTo;
  }

  void raise(UserAlert alert) {
    withdraw(old -> old.subject().equals(alert.subject()));
    if (focus.covers(alert) || !preferences.get().has(alert.kind())) {
      return;
    }
    active.put(alert.subject(), alert);
    Runnable onClick = () -> goTo.accept(alert);
    Runnable inWindow =
        () -> {
          if (alert.equals(active.get(alert.subject()))) {
            window.show(alert, onClick, () -> {});
          }
        };
    if (focus.focused()) {
      inWindow.run();
    } else if (system.reportsClicks()) {
      system.show(alert, onClick, inWindow);
    } else {
      // A click only brings the window forward, so a toast there has to lead to the source.
      system.show(alert, onClick, () -> {});
      inWindow.run();
    }
  }

  void setFocus(FocusState now) {
    focus = now;
    withdraw(now::covers);
  }

  /** Withdraws the alert of a request that expired or was answered elsewhere. */
  void withdrawRequest(String chatId) {
    withdraw(alert -> alert.kind() == Option.NOTIFY_REQUESTS && alert.chatId().equals(chatId));
  }

  void withdrawAlarm(String title) {
    withdraw(alert -> alert.isHealth() && alert.headline().equals(title));
  }

  /** After a change of connection, a click on an old alert would lead to the wrong gateway. */
  void withdrawAll() {
    withdraw(_ -> true);
  }

  private void withdraw(Predicate<UserAlert> which) {
    for (UserAlert alert : active.values().stream().filter(which).toList()) {
      active.remove(alert.subject());
      system.withdraw(alert.subject());
      window.withdraw(alert.subject());
    }
  }
}
