package wakeline.ui.watchdog;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;
import wakeline.watchdog.TakesEffect;
import wakeline.watchdog.pending.PendingRestart;
import wakeline.watchdog.pending.PendingRestart.Status;

/**
 * The one line that says how the last save went, and whether saved values are in force.
 *
 * @param offersRestart whether restarting the gateway service would put a saved value in force
 * @param dismissible the restarts in the line that the user may close, since nothing else would
 */
record SaveStatus(Notice notice, boolean offersRestart, List<PendingRestart> dismissible) {
  /**
   * Returns nothing if there is nothing to say.
   *
   * @param result what the last save or undo reported
   * @param undoable whether that was a save that changed the file
   */
  static Optional<SaveStatus> of(
      @Nullable Notice result, boolean undoable, List<PendingRestart> restarts) {
    List<PendingRestart> waiting =
        restarts.stream().filter(it -> it.status() != Status.RESTARTED).toList();
    boolean offersRestart = waiting.stream().anyMatch(it -> it.takesEffect().isReadByGateway());
    if (result != null && result.tone() != Tone.GOOD) {
      return Optional.of(new SaveStatus(result, offersRestart && undoable, List.of()));
    }
    String reported = result == null ? "" : result.text();
    if (!waiting.isEmpty()) {
      // A save's own report would only repeat what the restarts say.
      String lead = result == null || undoable ? "Saved, but not in force yet." : reported;
      return Optional.of(
          new SaveStatus(
              Notice.warn(join(lead, waiting)),
              offersRestart,
              waiting.stream().filter(it -> it.status() == Status.UNSEEN).toList()));
    }
    boolean sure = restarts.stream().noneMatch(it -> it.takesEffect() == TakesEffect.AT_REINSTALL);
    return Optional.of(join(reported, restarts))
        .filter(text -> !text.isEmpty())
        .map(text -> new SaveStatus(sure ? Notice.good(text) : Notice.info(text), false, restarts));
  }

  private static String join(String lead, List<PendingRestart> restarts) {
    return Stream.concat(Stream.of(lead), restarts.stream().map(PendingRestart::message))
        .collect(Collectors.joining(" "))
        .strip();
  }
}
