/**
 * Reads a Kurahi home, classifies the gateway's health and restarts it. Reading blocks a background
 * thread, and the classifiers are pure.
 */
@NullMarked
package wakeline.kurahi.health;

import org.jspecify.annotations.NullMarked;
