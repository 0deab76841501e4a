/**
 * Finds the app's folders, opens the browser and installs the emoji font. The subpackages hold the
 * desktop's other features. Nothing here has state, so any thread may call it.
 */
@NullMarked
package wakeline.desktop;

import org.jspecify.annotations.NullMarked;
