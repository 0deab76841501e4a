/**
 * The content of the main window: the rail that switches panes, and the status bar with the
 * timeline of the link. The FX thread owns everything here.
 */
@NullMarked
package wakeline.ui.shell;

import org.jspecify.annotations.NullMarked;
