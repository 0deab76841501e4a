/**
 * Kurahi's WebSocket protocol, its sign-in and its health route. The handshake runs on the socket's
 * thread, and every request blocks a background thread.
 */
@NullMarked
package wakeline.kurahi.client;

import org.jspecify.annotations.NullMarked;
