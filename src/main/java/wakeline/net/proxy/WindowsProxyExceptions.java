package wakeline.net.proxy;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.platform.win32.Kernel32;
import com.sun.jna.win32.StdCallLibrary;
import java.util.Optional;

/**
 * Reads "Use the proxy server except for" from Windows's settings. The JDK compares those entries
 * by prefix, so it misses every one that has a wildcard.
 */
final class WindowsProxyExceptions {
  /** The settings are a flag and three strings, and each field is as wide as a pointer. */
  private static final int FIELDS = 4;

  private static final int SCRIPT = 1;
  private static final int PROXY = 2;
  private static final int EXCEPTIONS = 3;

  interface WinHttp extends StdCallLibrary {
    WinHttp INSTANCE = Native.load("winhttp", WinHttp.class);

    boolean WinHttpGetIEProxyConfigForCurrentUser(Pointer settings);
  }

  private WindowsProxyExceptions() {}

  /** Returns an empty text unless a proxy is set by hand. A script makes its own exceptions. */
  static String read() {
    try (var settings = new Memory((long) FIELDS * Native.POINTER_SIZE)) {
      settings.clear();
      if (!WinHttp.INSTANCE.WinHttpGetIEProxyConfigForCurrentUser(settings)) {
        return "";
      }
      Optional<String> script = take(settings, SCRIPT);
      Optional<String> proxy = take(settings, PROXY);
      Optional<String> exceptions = take(settings, EXCEPTIONS);
      return script.isEmpty() && proxy.isPresent() ? exceptions.orElse("") : "";
    }
  }

  private static Optional<String> take(Pointer settings, int field) {
    Pointer text = settings.getPointer((long) field * Native.POINTER_SIZE);
    if (text == null) {
      return Optional.empty();
    }
    String value = text.getWideString(0);
    Kernel32.INSTANCE.GlobalFree(text);
    return Optional.of(value);
  }
}
