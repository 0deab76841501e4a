/**
 * Plumbing for files, locks, JSON and errors that every layer shares. It owns no thread; its file
 * operations block.
 */
@NullMarked
package wakeline.io;

import org.jspecify.annotations.NullMarked;
