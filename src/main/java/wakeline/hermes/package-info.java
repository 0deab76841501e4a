/**
 * Hermes's wire formats, behind the interfaces of {@code link}, {@code chat} and {@code watchdog}.
 * No JSON goes further up. Socket work runs on the core loop; REST blocks its caller.
 */
@NullMarked
package wakeline.hermes;

import org.jspecify.annotations.NullMarked;
