/** The entry point and the composition root: the only package that knows all the others. */
@NullMarked
package wakeline.app;

import org.jspecify.annotations.NullMarked;
