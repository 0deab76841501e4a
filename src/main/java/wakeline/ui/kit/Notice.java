package wakeline.ui.kit;

import org.jspecify.annotations.Nullable;

/** A message for the user, with its tone. */
public record Notice(Tone tone, String text) {
  public static Notice info(String text) {
    return new Notice(Tone.INFO, text);
  }

  public static Notice good(String text) {
    return new Notice(Tone.GOOD, text);
  }

  public static Notice warn(String text) {
    return new Notice(Tone.WARN, text);
  }

  public static Notice bad(String text) {
    return new Notice(Tone.BAD, text);
  }

  /** Returns null for an empty text, which hides a banner. */
  public @Nullable Notice orNullIfEmpty() {
    return text.isEmpty() ? null : this;
  }
}
