package wakeline.chat;

import wakeline.loop.Loop;

/** What all the chats of one connection share. */
record ChatServices(
    Loop loop, ChatGateway gateway, ChatStore store, ChatJournal journal, SaveRetries retries) {

  /** Acts right after an answered ping, or else not at all. */
  void whenProven(Runnable act, Runnable otherwise) {
    gateway.prove(ack -> (ack.filter(gateway::stillHolds).isPresent() ? act : otherwise).run());
  }
}
