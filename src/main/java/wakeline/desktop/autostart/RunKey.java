package wakeline.desktop.autostart;

import static com.sun.jna.platform.win32.WinReg.HKEY_CURRENT_USER;

import com.sun.jna.platform.win32.Advapi32Util;
import com.sun.jna.platform.win32.Win32Exception;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import wakeline.io.Errors;
import wakeline.io.UserFacingException;

/** Starts the app through a value under the user's Run key in the Windows registry. */
final class RunKey implements LoginItem {
  private static final String NAME = "Wakeline";
  private static final String WINDOWS = "Software\\Microsoft\\Windows\\CurrentVersion\\";
  private static final String RUN = WINDOWS + "Run";

  /** Task Manager switches an entry off here, by making the first byte odd. */
  private static final String APPROVED = WINDOWS + "Explorer\\StartupApproved\\Run";

  private final String commandLine;

  RunKey(List<String> command) {
    commandLine = command.stream().map(it -> '"' + it + '"').collect(Collectors.joining(" "));
  }

  @Override
  public boolean isEnabled() throws IOException {
    try {
      boolean vetoed =
          value(APPROVED) instanceof byte[] mark && mark.length > 0 && (mark[0] & 1) == 1;
      return commandLine.equals(value(RUN)) && !vetoed;
    } catch (Win32Exception e) {
      throw new UserFacingException(Errors.message(e), e);
    }
  }

  @Override
  public void setEnabled(boolean enabled) throws IOException {
    try {
      for (String key : List.of(RUN, APPROVED)) {
        if (value(key) != null) {
          Advapi32Util.registryDeleteValue(HKEY_CURRENT_USER, key, NAME);
        }
      }
      if (enabled) {
        Advapi32Util.registryCreateKey(HKEY_CURRENT_USER, RUN);
        Advapi32Util.registrySetStringValue(HKEY_CURRENT_USER, RUN, NAME, commandLine);
      }
    } catch (Win32Exception e) {
      throw new UserFacingException(Errors.message(e), e);
    }
  }

  private static @Nullable Object value(String key) {
    return Advapi32Util.registryValueExists(HKEY_CURRENT_USER, key, NAME)
        ? Advapi32Util.registryGetValue(HKEY_CURRENT_USER, key, NAME)
        : null;
  }
}
