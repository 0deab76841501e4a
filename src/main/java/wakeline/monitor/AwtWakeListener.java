package wakeline.monitor;

import java.awt.Desktop;
import java.awt.GraphicsEnvironment;
import java.awt.desktop.SystemSleepEvent;
import java.awt.desktop.SystemSleepListener;
import wakeline.loop.Cancellable;

/** Listens for a wake on Windows and macOS. Starting AWT blocks, and JavaFX must start first. */
final class AwtWakeListener implements SystemSleepListener {
  private final Runnable onWake;

  private AwtWakeListener(Runnable onWake) {
    this.onWake = onWake;
  }

  static Cancellable listen(Runnable onWake) {
    if (GraphicsEnvironment.isHeadless()
        || !Desktop.isDesktopSupported()
        || !Desktop.getDesktop().isSupported(Desktop.Action.APP_EVENT_SYSTEM_SLEEP)) {
      return Cancellable.NONE;
    }
    var listener = new AwtWakeListener(onWake);
    Desktop.getDesktop().addAppEventListener(listener);
    return () -> Desktop.getDesktop().removeAppEventListener(listener);
  }

  @Override
  public void systemAboutToSleep(SystemSleepEvent event) {}

  @Override
  public void systemAwoke(SystemSleepEvent event) {
    onWake.run();
  }
}
