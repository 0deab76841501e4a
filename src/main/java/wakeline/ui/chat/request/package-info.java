/**
 * The forms in which the user answers an approval, a question or a request for a secret. The FX
 * thread owns everything here.
 */
@NullMarked
package wakeline.ui.chat.request;

import org.jspecify.annotations.NullMarked;
