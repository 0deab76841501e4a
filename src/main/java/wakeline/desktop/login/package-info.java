/** Starting the app at login, by each system's own means. Calls block. */
@NullMarked
package wakeline.desktop.login;

import org.jspecify.annotations.NullMarked;
