package wakeline.ui.chat.list;

import wakeline.chat.ChatSearch;

/** A gateway that a search can cover. */
public record SearchTarget(String connectionId, String name, ChatSearch search) {}
