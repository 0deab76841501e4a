package wakeline.ui.chat.transcript;

import org.kordamp.ikonli.Ikon;

/** Something that can be done with one message. */
public record MessageAction(String name, Ikon icon, Runnable action) {}
