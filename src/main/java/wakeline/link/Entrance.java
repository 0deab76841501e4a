package wakeline.link;

import java.util.List;

/** A product's way in to its WebSocket. Called on a dial's own thread, so it may block. */
public interface Entrance {

  Route route();

  /** Signs in for one dial. */
  Upgrade upgrade(Passage passage) throws TroubleException;

  /** Why the upgrade got this HTTP status. The status alone rarely says. */
  Trouble explainRefusal(Passage passage, int status);

  /**
   * What to ask for. Either part can hold a credential, so neither is ever logged.
   *
   * @param path with its query, below the address's prefix
   */
  record Upgrade(String path, List<String> subprotocols) {
    @Override
    public String toString() {
      return "Upgrade[hidden]";
    }
  }
}
