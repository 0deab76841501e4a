/**
 * Calls Hermes's REST API with a session token or other credentials. Every call blocks, so none may
 * run on the core loop.
 */
@NullMarked
package wakeline.hermes.rest;

import org.jspecify.annotations.NullMarked;
