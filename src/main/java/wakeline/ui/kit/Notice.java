package wakeline.ui.kit;

/** A sentence for the user, with its tone. */
public record Notice(Tone tone, String text) {}
