/**
 * Imitates what a Hermes gateway keeps in its home: the config, the logs, the state files and the
 * jobs. The gateway's loop owns these, and the loop watchdog has a thread of its own.
 */
@NullMarked
package wakeline.demo.ops;

import org.jspecify.annotations.NullMarked;
