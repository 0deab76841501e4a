/**
 * Shows a chat as one selectable document. A {@code Conversation} numbers its parts, the {@code
 * PartRenderer} turns the parts in a {@code HistoryWindow} into lines, and {@code TranscriptArea}
 * edits only the lines that differ. The FX thread owns everything here.
 */
@NullMarked
package wakeline.ui.chat.transcript;

import org.jspecify.annotations.NullMarked;
