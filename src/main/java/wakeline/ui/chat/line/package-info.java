/**
 * The styled lines that a transcript is made of. They are immutable, so any thread may use them.
 */
@NullMarked
package wakeline.ui.chat.line;

import org.jspecify.annotations.NullMarked;
