package wakeline.ui.alert;

import java.util.concurrent.Executor;
import java.util.function.Supplier;
import wakeline.desktop.preferences.Preferences;
import wakeline.desktop.tray.DesktopSession;
import wakeline.io.OperatingSystem;

/** Shows alerts as the system's own notifications. */
record SystemAlertDisplay(
    DesktopSession session, Supplier<Preferences> preferences, Executor fxThread)
    implements AlertRouter.Display {

  @Override
  public void show(UserAlert alert, Runnable onClick, Runnable onUnavailable) {
    session.notify(
        alert.toNotification(preferences.get().has(Preferences.Option.NOTIFY_WITH_TEXT)),
        () -> fxThread.execute(onClick),
        () -> fxThread.execute(onUnavailable));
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
