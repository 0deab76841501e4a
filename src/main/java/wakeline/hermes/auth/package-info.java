/**
 * Signs in to a gated Hermes by password or browser, and keeps that sign-in in the keychain. Every
 * call blocks.
 */
@NullMarked
package wakeline.hermes.auth;

import org.jspecify.annotations.NullMarked;
