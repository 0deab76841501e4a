/**
 * Holds what all dialects share: the routing of events, the parsers and the slash commands. The
 * core loop owns everything here.
 */
@NullMarked
package wakeline.hermes.chat.common;

import org.jspecify.annotations.NullMarked;
