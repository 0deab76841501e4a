/**
 * The user's preferences and their file. Any thread may ask for a save, and a loop of the saver's
 * own writes the file.
 */
@NullMarked
package wakeline.desktop.preferences;

import org.jspecify.annotations.NullMarked;
