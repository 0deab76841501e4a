package wakeline.ui.chat.composer;

import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * The actions of the slash commands that Wakeline runs itself, outside the composer. A text may be
 * empty.
 */
public record LocalCommands(
    Runnable newChat,
    Consumer<String> rename,
    IntConsumer undo,
    Runnable retry,
    Runnable branch,
    Consumer<String> compress) {}
