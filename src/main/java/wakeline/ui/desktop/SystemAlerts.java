package wakeline.ui.desktop;

import java.util.concurrent.Executor;
import java.util.function.Supplier;
import wakeline.desktop.OperatingSystem;
import wakeline.desktop.Preferences;
import wakeline.desktop.session.DesktopSession;

/** Alerts as the system's own notifications. */
record SystemAlerts(DesktopSession session, Supplier<Preferences> preferences, Executor fxThread)
    implements Herald.Outlet {

  @Override
  public void show(Alert alert, Runnable clicked, Runnable nowhere) {
    session.notify(
        alert.notification(preferences.get().has(Preferences.Option.NOTIFY_WITH_TEXT)),
        () -> fxThread.execute(clicked),
        () -> fxThread.execute(nowhere));
  }

  @Override
  public void withdraw(String subject) {
    session.withdraw(subject);
  }

  /** On macOS, AWT does not listen for clicks on its notifications. */
  @Override
  public boolean reportsClicks() {
    return OperatingSystem.current() != OperatingSystem.MAC;
  }
}
