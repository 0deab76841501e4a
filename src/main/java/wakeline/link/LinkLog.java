package wakeline.link;

import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.loop.Clock;
import wakeline.loop.Published;
import wakeline.loop.Publisher;

/** Keeps the recent timeline for the window, and writes lifecycle lines to the log. */
final class LinkLog {
  private static final Logger LOG = LoggerFactory.getLogger(JsonRpcGatewayClient.class);
  private static final int MAX_EVENTS = 200;

  private final Publisher<List<LinkEvent>> timeline = new Publisher<>(List.of());
  private final Clock clock;

  LinkLog(Clock clock) {
    this.clock = clock;
  }

  Published<List<LinkEvent>> timeline() {
    return timeline;
  }

  void addToTimeline(LinkEvent.Kind kind, String text) {
    timeline.set(
        Stream.concat(Stream.of(new LinkEvent(clock.wall(), kind, text)), timeline.get().stream())
            .limit(MAX_EVENTS)
            .toList());
  }

  void lifecycle(String line) {
    LOG.info("[lifecycle] {}", line);
  }

  void skippedFrame(String reason) {
    LOG.warn("skipped a malformed frame: {}", reason);
    addToTimeline(
        LinkEvent.Kind.TROUBLE, "Skipped a malformed frame from the gateway: " + reason + ".");
  }
}
