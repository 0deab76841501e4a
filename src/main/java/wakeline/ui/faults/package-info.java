/** The bar that breaks the demo gateway on purpose. The FX thread owns everything here. */
@NullMarked
package wakeline.ui.faults;

import org.jspecify.annotations.NullMarked;
