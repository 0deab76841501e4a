/** The Jobs pane. The FX thread owns it. */
@NullMarked
package wakeline.ui.jobs;

import org.jspecify.annotations.NullMarked;
