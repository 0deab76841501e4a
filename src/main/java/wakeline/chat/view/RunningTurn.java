package wakeline.chat.view;

import java.util.List;
import wakeline.chat.model.Entry;

/**
 * A turn that runs in an attached chat.
 *
 * @param number differs from that of every other turn followed on this connection
 * @param steps its text and its tool calls so far
 * @param connected false while the link is down, when silence says nothing of the turn
 */
public record RunningTurn(
    String chatId,
    String title,
    long number,
    List<Entry> steps,
    boolean waitsForUser,
    boolean connected) {}
