/** Restarts a Hermes gateway through its program or its REST API. Every call blocks. */
@NullMarked
package wakeline.hermes.restart;

import org.jspecify.annotations.NullMarked;
