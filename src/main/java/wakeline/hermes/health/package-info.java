/**
 * Hermes's evidence of its own health. A home is read into a {@code Sight}, which blocks, and
 * everything from there to the report is pure.
 */
@NullMarked
package wakeline.hermes.health;

import org.jspecify.annotations.NullMarked;
