package wakeline.ui.desktop;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import wakeline.desktop.Preferences;
import wakeline.desktop.Preferences.Option;

/** Decides where each alert goes, if anywhere, and takes it back once it is seen or outdated. */
final class Herald {
  private final Outlet system;
  private final Outlet window;
  private final Supplier<Preferences> preferences;
  private final Consumer<Alert> goTo;
  private final Map<String, Alert> standing = new HashMap<>();
  private Gaze gaze = new Gaze(false, "", "");

  /** A place for alerts. It runs its callbacks on the FX thread. */
  interface Outlet {
    /** Runs {@code nowhere} if it cannot show the alert. */
    void show(Alert alert, Runnable clicked, Runnable nowhere);

    void withdraw(String subject);

    /** Whether it ever runs {@code clicked}. */
    default boolean reportsClicks() {
      return true;
    }
  }

  Herald(Outlet system, Outlet window, Supplier<Preferences> preferences, Consumer<Alert> goTo) {
    this.system = system;
    this.window = window;
    this.preferences = preferences;
    this.goTo = goTo;
  }

  void raise(Alert alert) {
    withdraw(old -> old.subject().equals(alert.subject()));
    if (gaze.takesIn(alert) || !preferences.get().has(alert.kind())) {
      return;
    }
    standing.put(alert.subject(), alert);
    Runnable clicked = () -> goTo.accept(alert);
    Runnable inWindow =
        () -> {
          if (alert.equals(standing.get(alert.subject()))) {
            window.show(alert, clicked, () -> {});
          }
        };
    if (gaze.focused()) {
      inWindow.run();
    } else if (system.reportsClicks()) {
      system.show(alert, clicked, inWindow);
    } else {
      // The click only brings the window forward, so the way to the place has to wait there.
      system.show(alert, clicked, () -> {});
      inWindow.run();
    }
  }

  void look(Gaze now) {
    gaze = now;
    withdraw(now::takesIn);
  }

  /** The chat's request was answered elsewhere, or expired. */
  void noLongerWaits(String chatId) {
    withdraw(alert -> alert.kind() == Option.NOTIFY_REQUESTS && alert.chatId().equals(chatId));
  }

  void alarmIsOver(String title) {
    withdraw(alert -> alert.isHealth() && alert.headline().equals(title));
  }

  /** For a change of connection, after which a click would lead to the wrong gateway. */
  void withdrawAll() {
    withdraw(_ -> true);
  }

  private void withdraw(Predicate<Alert> which) {
    for (Alert alert : standing.values().stream().filter(which).toList()) {
      standing.remove(alert.subject());
      system.withdraw(alert.subject());
      window.withdraw(alert.subject());
    }
  }
}
