package wakeline.chat.model;

import java.util.List;

/**
 * The start of the gateway's list, in which a chat moves to the front when it is used.
 *
 * @param complete whether a higher limit would give no further chats
 */
public record ChatListPage(List<ListedChat> chats, boolean complete) {}
