package wakeline.chat;

import wakeline.loop.Loop;

/** What all the chats of one connection share. */
record ChatServices(Loop loop, ChatGateway gateway, ChatStore store, ChatJournal journal) {}
