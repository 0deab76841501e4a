/** The Chat pane. FX thread only. */
@NullMarked
package wakeline.ui.chat;

import org.jspecify.annotations.NullMarked;
