package wakeline.ui.alert;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import wakeline.desktop.preferences.Preferences;

/** Decides where each alert goes, if anywhere, and takes it back once it is seen or outdated. */
final class AlertRouter {
  private final Display system;
  private final Display window;
  private final Supplier<Preferences> preferences;
  private final Consumer<UserAlert> goTo;
  private final Map<String, UserAlert> active = new HashMap<>();
  private FocusState focus = new FocusState(false, "", "", "");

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
    if (focus.covers(alert) || !preferences.get().has(alert.option())) {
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

  void withdraw(Predicate<UserAlert> which) {
    for (UserAlert alert : active.values().stream().filter(which).toList()) {
      active.remove(alert.subject());
      system.withdraw(alert.subject());
      window.withdraw(alert.subject());
    }
  }
}
