/** The window's frame: the rail, the link strip and its timeline. FX thread only. */
@NullMarked
package wakeline.ui.shell;

import org.jspecify.annotations.NullMarked;
