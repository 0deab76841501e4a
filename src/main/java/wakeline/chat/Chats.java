package wakeline.chat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.DeskStore.Desk;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.store.Commit;

/**
 * A connection's chats, for the window and the command line. Any thread may call; the work and the
 * callbacks happen on the loop. Every action names its chat, so that it cannot land in another one
 * that was opened meanwhile.
 */
public final class Chats {
  /** The largest message, in UTF-8. */
  public static final int MESSAGE_BYTES = 1 << 20;

  private static final int MOST_WAITING = 1_000;

  private final Loop loop;
  private final ChatServices services;
  private final ChatList list;
  private int committing;

  public Chats(Loop loop, ChatGateway gateway, ChatStore store, ChatJournal journal) {
    this.loop = loop;
    this.services =
        new ChatServices(
            loop, gateway, store, new Announcer(journal, this::list), new SaveRetries(loop));
    this.list = new ChatList(services);
  }

  /** Loads what was saved and follows the gateway. Call it once, before the link is started. */
  public void start(Runnable loaded) {
    loop.execute(
        () -> {
          services.gateway().listen(list);
          services
              .store()
              .desk()
              .load(
                  desks ->
                      services
                          .store()
                          .load(
                              saved -> {
                                restore(saved, desks);
                                loaded.run();
                              }));
        });
  }

  private void restore(Commit<ChatStore.Saved> chats, Commit<Map<String, Desk>> desks) {
    switch (chats) {
      case Commit.Failed(String reason) -> list.restoreFailed(reason);
      case Commit.Done(ChatStore.Saved saved) -> {
        switch (desks) {
          case Commit.Failed(String reason) -> list.restoreFailed(reason);
          case Commit.Done(Map<String, Desk> byChat) -> list.restore(saved, byChat);
        }
      }
    }
  }

  /** Renaming, deleting, attachments, models, commands and steering. */
  public ChatActions actions() {
    return new ChatActions(services, list);
  }

  /** Search and export. */
  public Archive archive() {
    return new Archive(loop, services.store());
  }

  public Published<Overview> overview() {
    return list.overview();
  }

  /** Reports once the gateway has answered a new request for its chats, however long that takes. */
  public void refreshList(Runnable done) {
    loop.execute(() -> list.refresh(done));
  }

  /** Why a draft or a change to a message is not saved, or empty. */
  public Published<String> saveProblem() {
    return services.retries().problem();
  }

  /** The chat that is open. */
  public Published<ChatView> view() {
    return list.view();
  }

  /**
   * The turns that run in attached chats. One that ends leaves the list, and is {@link #onNews
   * news}.
   */
  public Published<List<RunningTurn>> turns() {
    return list.turns().published();
  }

  /** Tells of each finished turn and each new request, on the loop. */
  public Cancellable onNews(Consumer<ChatNews> listener) {
    return list.attention().subscribe(listener);
  }

  /** Says whether the user can see the open chat. A turn that ends unseen marks it unread. */
  public void setLooking(boolean looking) {
    loop.execute(
        () -> {
          list.attention().look(looking);
          list.opened().ifPresent(list::changed);
        });
  }

  /** Why new work is held, or empty. */
  public Published<String> holdReason() {
    return list.hold().reason();
  }

  /** Keeps waiting messages from going, for a reason that the user is shown. Empty lifts it. */
  public void holdNewWork(String reason) {
    loop.execute(
        () -> {
          if (!reason.equals(holdReason().get())) {
            list.hold().set(reason);
            list.sweep(Chat::changed);
          }
        });
  }

  /** Lets the messages that now wait in this chat go despite the hold. */
  public void sendAnyway(String chatId) {
    in(
        chatId,
        chat -> {
          list.hold().excuse(chat.outbox().messages());
          chat.changed();
        });
  }

  public void open(String chatId) {
    open(chatId, () -> {});
  }

  /** Reports once the view is published, also if there is no such chat. */
  public void open(String chatId, Runnable done) {
    loop.execute(
        () -> {
          list.open(chatId);
          done.run();
        });
  }

  /** Opens an empty chat and reports its id. */
  public void openNew(Consumer<String> opened) {
    loop.execute(() -> opened.accept(list.openNew()));
  }

  /** Opens the chat that was active last, or an empty one. */
  public void openLatest() {
    loop.execute(list::openLatest);
  }

  public void setDraft(String chatId, String text) {
    in(
        chatId,
        chat -> {
          chat.draft().set(text);
          list.changed(chat);
        });
  }

  /** Takes text that the gateway has acted on from the front of a draft that is not on screen. */
  public void trimDraft(String chatId, String gone) {
    in(
        chatId,
        chat -> {
          chat.draft().trim(gone);
          list.changed(chat);
        });
  }

  /** Commits a message to the outbox. Until that is reported done, the text is the caller's. */
  public void send(String chatId, String text, Consumer<Commit<Outgoing>> done) {
    send(chatId, text, List.of(), done);
  }

  /** The files are from the chat's tray. With any, the text may be blank. */
  public void send(
      String chatId, String typed, List<Enclosure> files, Consumer<Commit<Outgoing>> done) {
    String text = typed.isBlank() && !files.isEmpty() ? Enclosure.caption(files) : typed;
    loop.execute(
        () -> {
          Optional<Chat> chat = list.findOrAddListed(chatId);
          Optional<String> objection = outboxFull();
          if (chat.isEmpty() || objection.isPresent()) {
            done.accept(new Commit.Failed<>(objection.orElse("This chat no longer exists.")));
            return;
          }
          committing++;
          chat.get()
              .send(
                  chat.get().message(text).with(files),
                  typed,
                  commit -> {
                    committing--;
                    done.accept(commit);
                  });
        });
  }

  /** Keeps a waiting message from going until it is released. */
  public void hold(String chatId, String messageId) {
    in(chatId, chat -> chat.outbox().hold(messageId));
  }

  /** Undoes {@link #hold}. The message keeps its age, so an old one is still asked about. */
  public void cancelHold(String chatId, String messageId) {
    in(chatId, chat -> chat.outbox().cancelHold(messageId));
  }

  /** Lets a held, unconfirmed, cut-off or refused message go with this text, in its old place. */
  public void release(
      String chatId, String messageId, String text, Consumer<Commit<Outgoing>> done) {
    in(
        chatId,
        chat -> {
          chat.mirror().refresh();
          chat.outbox().release(messageId, text, done);
        });
  }

  public void withdraw(String chatId, String messageId, Consumer<Commit<Outgoing>> done) {
    in(chatId, chat -> chat.outbox().withdraw(messageId, done));
  }

  /** Stops the running turn. Like an approval, this is never kept for a later socket. */
  public void stop(String chatId, Consumer<CallResult<Boolean>> done) {
    in(chatId, chat -> chat.mirror().stop(done));
  }

  public void answer(String chatId, String requestId, Request.Answer answer) {
    in(chatId, chat -> chat.mirror().requests().answer(requestId, answer));
  }

  public void dismissAway() {
    loop.execute(list::dismissAway);
  }

  /** Hands all that is not yet saved to the store, for the last time. */
  public void flush() {
    loop.execute(
        () -> {
          list.all().forEach(chat -> chat.draft().flush());
          services.retries().stop();
        });
  }

  private ChatList list() {
    return list;
  }

  private Optional<String> outboxFull() {
    return overview().get().unsent() + committing >= MOST_WAITING
        ? Optional.of("1,000 messages are already waiting, which is the limit.")
        : Optional.empty();
  }

  private void in(String chatId, Consumer<Chat> action) {
    loop.execute(() -> list.find(chatId).ifPresent(action));
  }
}
