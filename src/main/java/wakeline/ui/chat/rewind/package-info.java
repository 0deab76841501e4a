/**
 * Editing, regenerating, undoing, branching and compressing, with the question that comes first. It
 * runs on the FX thread.
 */
@NullMarked
package wakeline.ui.chat.rewind;

import org.jspecify.annotations.NullMarked;
