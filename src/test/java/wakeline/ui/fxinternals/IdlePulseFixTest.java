package wakeline.ui.fxinternals;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.glass.ui.Timer;
import com.sun.javafx.tk.Toolkit;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.testfx.framework.junit5.ApplicationTest;

/** The fix acts only under GTK, so these headless tests check what it reaches for. */
class IdlePulseFixTest extends ApplicationTest {
  @Test
  void thisJavaFxKeepsItsTimerWhereItIsLookedFor() throws ReflectiveOperationException {
    Toolkit toolkit = Toolkit.getToolkit();
    Field field = IdlePulseFix.timerField(toolkit);

    assertThat(field.getType()).isEqualTo(Timer.class);
    assertThat(field.accessFlags()).doesNotContain(AccessFlag.STATIC, AccessFlag.FINAL);
    assertThat(((Timer) field.get(toolkit)).isRunning()).isTrue();
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "Only JavaFX for Linux includes GTK's timer")
  void gtksTimerHasTheNameThatTheFixRecognises() throws ClassNotFoundException {
    Class<?> timer = Class.forName(IdlePulseFix.GTK_TIMER, false, Timer.class.getClassLoader());

    assertThat(timer).hasSuperclass(Timer.class);
  }
}
