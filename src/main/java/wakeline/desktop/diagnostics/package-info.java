/**
 * Writes the redacted zip for a bug report. Calls block, so they never run on the core loop or the
 * FX thread.
 */
@NullMarked
package wakeline.desktop.diagnostics;

import org.jspecify.annotations.NullMarked;
