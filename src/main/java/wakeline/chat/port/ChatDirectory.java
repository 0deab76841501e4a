package wakeline.chat.port;

import java.util.List;
import java.util.function.Consumer;
import wakeline.chat.model.ChatListPage;
import wakeline.chat.model.ChatOrigin;
import wakeline.chat.model.ListedChat;
import wakeline.chat.search.RemoteHits;
import wakeline.chat.search.SearchQuery;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;

/**
 * The gateway's list of chats. Nothing here attaches a chat. Calls and callbacks are on the loop.
 */
public interface ChatDirectory {

  /** A part of the list that is paged by itself. */
  enum Scope {
    /** All but the job runs, which could otherwise fill every page. */
    CHATS,
    JOBS,
    /** Chats of every kind, on a gateway that can neither filter them nor list archived ones. */
    UNARCHIVED;

    public boolean holds(ChatOrigin.Kind kind) {
      return this == UNARCHIVED || (this == JOBS) == (kind == ChatOrigin.Kind.JOB);
    }

    public boolean holds(ListedChat chat) {
      return holds(chat.origin().kind())
          && switch (chat.state()) {
            case LISTED -> true;
            case ARCHIVED -> this != UNARCHIVED;
            case UNLISTED -> false;
          };
    }
  }

  List<Scope> scopes();

  /** Returns whether {@link ChatGateway.Listener#onChatsChanged} is called for every change. */
  boolean announcesChanges();

  Cancellable page(Scope scope, String cursor, int limit, Consumer<CallResult<ChatListPage>> done);

  /**
   * Lists the few unarchived chats that were used last, at little cost. Only their ids, titles,
   * origins and counts are right.
   */
  void newest(Consumer<CallResult<ChatListPage>> done);

  void lastRows(ListedChat chat, Consumer<RemoteChat.PageResult> done);

  Cancellable search(SearchQuery query, Consumer<CallResult<RemoteHits>> done);

  boolean keepsPins();

  void setPinned(String storedId, boolean pinned, Consumer<CallResult<Boolean>> done);

  void setArchived(String storedId, boolean archived, Consumer<CallResult<Boolean>> done);
}
