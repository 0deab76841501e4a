package wakeline.chat.search;

import java.util.List;
import wakeline.chat.model.ListedChat;

/**
 * What the gateway's own search has found: one passage for each chat.
 *
 * @param capped whether the gateway stopped at its limit, so that more chats may match
 */
public record RemoteHits(List<Hit> hits, boolean capped) {
  /** The gateway does not say which message the passage is from. */
  public record Hit(ListedChat chat, String passage) {}
}
