/**
 * The message box and what is typed into it: messages, slash commands, attachments and the choice
 * of model. The FX thread owns everything here, and attachments are read in the background.
 */
@NullMarked
package wakeline.ui.chat.composer;

import org.jspecify.annotations.NullMarked;
