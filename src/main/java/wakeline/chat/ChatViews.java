package wakeline.chat;

import java.util.List;
import java.util.Optional;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.outbox.DeliveryState;
import wakeline.chat.replica.ChatCache;
import wakeline.chat.sync.ChatSynchronizer;
import wakeline.chat.view.ChatListState.Activity;
import wakeline.chat.view.ChatListState.Row;
import wakeline.chat.view.ChatView;
import wakeline.chat.view.ComposerState;
import wakeline.chat.view.Wait;

/** Builds what is shown of one chat. */
record ChatViews(Chat chat, boolean linked) {
  Row row(boolean unread) {
    List<OutboxMessage> messages = chat.shownMessages();
    boolean asks = chat.sync().requests().hasWaiting();
    Activity activity = chat.sync().isRunning() ? Activity.RUNNING : Activity.IDLE;
    if (asks || messages.stream().anyMatch(it -> it.state().needsUser())) {
      activity = Activity.NEEDS_USER;
    }
    int unsent = (int) messages.stream().filter(it -> it.state().isUnsent()).count();
    return new Row(
        chat.id(),
        chat.title(),
        chat.record().activeAt(),
        activity,
        unsent,
        asks,
        unread,
        Optional.empty());
  }

  ComposerState composerState() {
    return new ComposerState(
        chat.id(),
        chat.record().established(),
        chat.remote().settings(),
        chat.remote().historyEditor().isOffered(),
        chat.attachments().files(),
        chat.rewinder().isActive() ? rewindStatus() : chat.outbox().state().uploadStatus(),
        chat.steering().pending(),
        chat.draft().problem(),
        chat.pause().reason());
  }

  ChatView view() {
    ChatSynchronizer sync = chat.sync();
    ChatCache cache = chat.cache();
    boolean fetchingHistory =
        chat.record().established()
            && cache.entries().isEmpty()
            && !sync.isCurrent()
            && !sync.isUnavailable();
    return new ChatView(
        chat.id(),
        chat.title(),
        chat.draft().text(),
        cache.history().rows(),
        sync.transcript().running().orElse(null),
        sync.transcript().lastResult().orElse(null),
        chat.shownMessages(),
        sync.requests().cards(),
        !cache.isRead() || fetchingHistory,
        sync.problem(),
        cache.history().first(),
        cache.usage(),
        waiting(),
        chat.tasks().tasks());
  }

  private String rewindStatus() {
    return linked
        ? "Taking the chat back to an earlier message…"
        : "The chat goes back to an earlier message once the gateway is connected again.";
  }

  private Optional<Wait> waiting() {
    DeliveryState outbox = chat.outbox().state();
    ChatSynchronizer sync = chat.sync();
    if (!chat.cache().isRead()) {
      return Optional.of(Wait.of(Wait.Reason.DISK));
    }
    if (!linked) {
      boolean needsLink =
          chat.hasWork()
              || outbox.hasWaiting()
              || (chat.record().established() && chat.cache().entries().isEmpty());
      return needsLink ? Optional.of(Wait.of(Wait.Reason.LINK)) : Optional.empty();
    }
    return sync.progress()
        .or(
            () ->
                outbox
                    .waitReason(chat.pause(), sync.isRunning(), sync.lostTurn().blocksChat())
                    .map(Wait::of));
  }
}
