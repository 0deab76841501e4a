package wakeline.ui.gateways;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import wakeline.link.LinkStatus;
import wakeline.ui.kit.Tone;

/**
 * The link's status as the status bar shows it.
 *
 * @param detail the cause of any failure, or else the round trip
 * @param countdown the time to the next try, or empty
 */
public record LinkStatusText(Tone tone, Ikon icon, String state, String detail, String countdown) {

  public static final LinkStatusText PAUSED =
      new LinkStatusText(
          Tone.INFO,
          Feather.PAUSE_CIRCLE,
          "Paused",
          "Nothing is sent to this gateway, and it is not watched.",
          "");

  public static LinkStatusText of(LinkStatus status, Instant now) {
    String name = stateName(status.state());
    String error = status.failure() == null ? "" : status.failure().message();
    return switch (status.state()) {
      case CONNECTING -> new LinkStatusText(Tone.INFO, Feather.MORE_HORIZONTAL, name, "", "");
      case CONNECTED ->
          new LinkStatusText(Tone.GOOD, Feather.CHECK_CIRCLE, name, roundTrip(status), "");
      case DOUBTFUL ->
          new LinkStatusText(
              Tone.WARN,
              Feather.ALERT_TRIANGLE,
              name,
              error.isEmpty()
                  ? "The gateway is slow, or the connection is lost. Wakeline is connecting again."
                  : error,
              "");
      case RECONNECTING ->
          new LinkStatusText(Tone.WARN, Feather.REFRESH_CW, name, error, countdown(status, now));
      case REFUSED -> new LinkStatusText(Tone.BAD, Feather.LOCK, name, error, "");
    };
  }

  public static String stateName(LinkStatus.State state) {
    return switch (state) {
      case CONNECTING -> "Connecting";
      case CONNECTED -> "Connected";
      case DOUBTFUL -> "Not answering";
      case RECONNECTING -> "Reconnecting";
      case REFUSED -> "Sign-in needed";
    };
  }

  /** Replaces the countdown while the window is unfocused, since it needs no redrawing. */
  public static String nextTryAt(LocalTime time) {
    return "Next try at " + DateTimeFormatter.ofLocalizedTime(FormatStyle.MEDIUM).format(time);
  }

  private static String roundTrip(LinkStatus status) {
    Duration time = status.roundTrip();
    return time == null
        ? ""
        : (time.toMillis() < 1 ? "under 1" : time.toMillis()) + " ms round trip";
  }

  private static String countdown(LinkStatus status, Instant now) {
    if (status.reconnecting() == null) {
      return "Trying…";
    }
    long millis = Duration.between(now, status.reconnecting().at()).toMillis();
    return "Next try in " + Math.max(1, Math.ceilDiv(millis, 1000)) + " s";
  }
}
