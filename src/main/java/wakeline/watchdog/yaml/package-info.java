/**
 * Reads YAML as Python's parsers do, and changes one key without touching the rest of the text.
 * Everything here is pure, so any thread may call.
 */
@NullMarked
package wakeline.watchdog.yaml;

import org.jspecify.annotations.NullMarked;
