package wakeline.chat.view;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Describes a wait and its progress, in the same words for the window and the commands. */
public final class WaitText {
  private WaitText() {}

  /** Returns a phrase such as "Loading earlier messages (1,200 so far, 480 kB)". */
  public static String of(Wait wait) {
    String reason =
        switch (wait.reason()) {
          case DISK -> "Reading this computer's copy";
          case LINK -> "The gateway is not connected";
          case ATTACH -> "The gateway is opening this chat";
          case OTHER_TRANSFER -> "Another chat is loading first";
          case NEW_ROWS -> "Loading the newest messages";
          case OLDER_ROWS -> "Loading earlier messages";
          case TURN -> "A turn is still running";
          case PING -> "Checking the connection";
          case PAUSE -> "Sending is paused";
          case UPLOAD -> "Uploading its files";
          case DECISION -> "This chat needs your decision first";
          case RETRY -> "Trying again shortly";
        };
    List<String> progress = new ArrayList<>();
    if (wait.rows() > 0) {
      progress.add(String.format(Locale.ROOT, "%,d so far", wait.rows()));
    }
    if (wait.bytes() >= 1_000_000) {
      progress.add(String.format(Locale.ROOT, "%.2f MB", wait.bytes() / 1e6));
    } else if (wait.bytes() >= 1_000) {
      progress.add(wait.bytes() / 1_000 + " kB");
    }
    return progress.isEmpty() ? reason : reason + " (" + String.join(", ", progress) + ")";
  }
}
