/** The bar that breaks the demo gateway on purpose. FX thread only. */
@NullMarked
package wakeline.ui.faults;

import org.jspecify.annotations.NullMarked;
