package wakeline.desktop.tray;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import com.sun.jna.Pointer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks X11 whether it has an XEmbed tray. Asking through AWT would load several megabytes. */
final class XEmbed {
  private XEmbed() {}

  interface Xlib extends Library {
    @Nullable Pointer XOpenDisplay(String name);

    int XDefaultScreen(Pointer display);

    /** JNA would pass a boolean as -1, which the server refuses. */
    NativeLong XInternAtom(Pointer display, String name, int onlyIfExists);

    NativeLong XGetSelectionOwner(Pointer display, NativeLong selection);

    int XCloseDisplay(Pointer display);
  }

  static boolean hasTray(Map<String, String> environment) {
    String name = environment.getOrDefault("DISPLAY", "");
    if (name.isBlank()) {
      return false;
    }
    Xlib x = Native.load("libX11.so.6", Xlib.class);
    Pointer display = x.XOpenDisplay(name);
    if (display == null) {
      return false;
    }
    try {
      NativeLong tray = x.XInternAtom(display, "_NET_SYSTEM_TRAY_S" + x.XDefaultScreen(display), 1);
      return tray.longValue() != 0 && x.XGetSelectionOwner(display, tray).longValue() != 0;
    } finally {
      x.XCloseDisplay(display);
    }
  }
}
