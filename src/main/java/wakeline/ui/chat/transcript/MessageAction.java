package wakeline.ui.chat.transcript;

import org.kordamp.ikonli.Ikon;

/**
 * Something that can be done with one message.
 *
 * @param key the letter that does it while the transcript's caret is in the message
 */
public record MessageAction(String name, Ikon icon, String key, Runnable action) {}
