/**
 * Turns a reply's Markdown into styled lines, also while the reply streams. The FX thread owns
 * everything here.
 */
@NullMarked
package wakeline.ui.chat.markdown;

import org.jspecify.annotations.NullMarked;
