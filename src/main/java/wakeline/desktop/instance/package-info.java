/**
 * Allows one window for each data folder, and lets a later launch bring it forward. The launcher's
 * thread takes the lock, and a background thread listens for later launches.
 */
@NullMarked
package wakeline.desktop.instance;

import org.jspecify.annotations.NullMarked;
