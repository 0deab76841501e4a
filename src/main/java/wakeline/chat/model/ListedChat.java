package wakeline.chat.model;

import java.time.Instant;

/** A row of the gateway's own list of chats. */
public record ListedChat(String storedId, String title, Instant startedAt) {}
