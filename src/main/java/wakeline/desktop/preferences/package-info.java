/**
 * Holds the user's preferences and their file. Any thread may ask for a save, and the saver's own
 * loop writes the file.
 */
@NullMarked
package wakeline.desktop.preferences;

import org.jspecify.annotations.NullMarked;
