/**
 * Hermes's REST API and the credentials that it takes. Every call blocks, so none may run on the
 * core loop.
 */
@NullMarked
package wakeline.hermes.rest;

import org.jspecify.annotations.NullMarked;
