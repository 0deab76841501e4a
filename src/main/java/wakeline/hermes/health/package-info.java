/**
 * Classifies a Hermes gateway's health. {@link wakeline.hermes.health.HermesHealth} reads the
 * evidence, which blocks a background thread, and the classifiers are pure.
 */
@NullMarked
package wakeline.hermes.health;

import org.jspecify.annotations.NullMarked;
