/**
 * Keeps tokens and passwords in the operating system's keychain. Calls block, so they never run on
 * the core loop or the FX thread.
 */
@NullMarked
package wakeline.desktop.keychain;

import org.jspecify.annotations.NullMarked;
