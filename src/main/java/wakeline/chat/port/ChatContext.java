package wakeline.chat.port;

import wakeline.loop.Loop;

/** What all the chats of one connection share. */
public record ChatContext(
    Loop loop,
    ChatGateway gateway,
    ChatStore store,
    ChatListener listener,
    ChatFiles files,
    SaveRetries retries) {

  /** Runs {@code act} right after an answered ping, or {@code otherwise} if none comes in time. */
  public void afterPing(Runnable act, Runnable otherwise) {
    gateway.ping(ack -> (ack.filter(gateway::isFresh).isPresent() ? act : otherwise).run());
  }
}
