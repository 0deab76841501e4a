package wakeline.connection;

import java.util.List;
import java.util.function.Consumer;
import wakeline.link.LinkStatus;
import wakeline.loop.Cancellable;
import wakeline.loop.Published;
import wakeline.net.ConnectFailure;

/**
 * The link's status, overruled while the app itself is stalled. Only the core loop updates that
 * status, so a stuck loop would otherwise show "connected" for ever.
 */
record StallAwareStatus(Published<LinkStatus> link, Published<List<String>> stalled)
    implements Published<LinkStatus> {

  @Override
  public LinkStatus get() {
    LinkStatus status = link.get();
    List<String> threads = stalled.get();
    if (threads.isEmpty()) {
      return status;
    }
    String message =
        "Wakeline's " + String.join(" and ", threads) + " stopped responding. The log has details.";
    return new LinkStatus(
        LinkStatus.State.DOUBTFUL,
        status.generation(),
        null,
        ConnectFailure.network(message),
        null);
  }

  /** The listener runs on the core loop or on the stall detector's thread. */
  @Override
  public Cancellable subscribe(Consumer<? super LinkStatus> listener) {
    Cancellable onLink = link.subscribe(_ -> listener.accept(get()));
    Cancellable onStall = stalled.subscribe(_ -> listener.accept(get()));
    return () -> {
      onLink.cancel();
      onStall.cancel();
    };
  }
}
