/**
 * The benchmark of long chats on thin links, which counts bytes and round trips against real
 * Hermes. Each part runs on a thread of its own, with a Hermes of its own.
 */
package wakeline.benchmark.thinlink;
