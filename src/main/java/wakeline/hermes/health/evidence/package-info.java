/**
 * The records that a Hermes gateway leaves in its home, and their readers. A reader blocks a
 * background thread, and the records are immutable.
 */
@NullMarked
package wakeline.hermes.health.evidence;

import org.jspecify.annotations.NullMarked;
