/**
 * The entry point and the composition root, which may depend on every other package. It runs on the
 * main thread, and hands the window's work to the FX thread.
 */
@NullMarked
package wakeline.app;

import org.jspecify.annotations.NullMarked;
