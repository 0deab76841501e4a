/**
 * Pictures, files and formulas in a chat. Their nodes live on the FX thread, and their pixels are
 * made on another.
 */
@NullMarked
package wakeline.ui.chat.media;

import org.jspecify.annotations.NullMarked;
