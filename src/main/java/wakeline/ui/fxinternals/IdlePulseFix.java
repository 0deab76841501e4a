package wakeline.ui.fxinternals;

import com.sun.glass.ui.Timer;
import com.sun.javafx.tk.Toolkit;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import org.slf4j.LoggerFactory;

/**
 * Lets an idle window sleep on Linux. JavaFX pauses its frame timer when nothing is to be drawn,
 * but GTK's timer ignores that and wakes the FX thread sixty times a second, which costs as much as
 * the rest of an idle Wakeline. No API reaches the timer, so it is wrapped in place.
 *
 * <p>Where JavaFX is a module, the JVM must open {@code com.sun.glass.ui}, {@code
 * com.sun.javafx.tk} and {@code com.sun.javafx.tk.quantum}.
 */
public final class IdlePulseFix {
  static final String GTK_TIMER = "com.sun.glass.ui.gtk.GtkTimer";

  private IdlePulseFix() {}

  public static void install() {
    try {
      Toolkit toolkit = Toolkit.getToolkit();
      Field field = timerField(toolkit);
      // The toolkit pauses and resumes under its own lock.
      synchronized (toolkit) {
        if (field.get(toolkit) instanceof Timer timer
            && timer.getClass().getName().equals(GTK_TIMER)) {
          var pausable = new PausableTimer(timer);
          pausable.start(1000 / toolkit.getRefreshRate());
          field.set(toolkit, pausable);
        }
      }
    } catch (ReflectiveOperationException | InaccessibleObjectException | LinkageError e) {
      LoggerFactory.getLogger(IdlePulseFix.class)
          .warn("An idle window will use more power: {}", e.toString());
    }
  }

  static Field timerField(Toolkit toolkit) throws NoSuchFieldException {
    Field field = toolkit.getClass().getDeclaredField("pulseTimer");
    field.setAccessible(true);
    return field;
  }
}
