/**
 * Works around faults of JavaFX that no public API reaches. No other package may use JavaFX's
 * internal classes or private members. The FX thread owns everything here.
 */
@NullMarked
package wakeline.ui.fxinternals;

import org.jspecify.annotations.NullMarked;
