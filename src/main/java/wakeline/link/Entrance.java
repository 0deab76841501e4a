package wakeline.link;

import java.net.URI;

/** A product's way in to its WebSocket. Called on a dial's own thread, so it may block. */
public interface Entrance {

  GatewayAddress address();

  /** Where to dial, credentials included. It must never be logged. */
  URI socketUri();

  /** Why the upgrade got this HTTP status. The status alone rarely says. */
  Trouble explainRefusal(int status);
}
