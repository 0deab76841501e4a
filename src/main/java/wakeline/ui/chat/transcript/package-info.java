/**
 * Shows a chat as one selectable document. A {@code Conversation} numbers its parts, the {@code
 * Typesetter} turns those of a {@code HistoryWindow} into lines, and {@code TranscriptArea} edits
 * only the lines that differ. All of it runs on the FX thread.
 */
@NullMarked
package wakeline.ui.chat.transcript;

import org.jspecify.annotations.NullMarked;
