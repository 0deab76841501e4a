/** What the app needs from the operating system's desktop. Any thread. */
@NullMarked
package wakeline.desktop;

import org.jspecify.annotations.NullMarked;
