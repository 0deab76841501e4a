/**
 * What tests need to face the real gateway: an isolated Hermes, the scripted model behind it, and a
 * relay that breaks the link in front of it. Every class may be called from any thread.
 */
package wakeline.rig;
