package wakeline.link;

import java.io.IOException;

/** A {@link Trouble} thrown from blocking code. Its message is the sentence for the user. */
public final class TroubleException extends IOException {
  private final Trouble trouble;

  public TroubleException(Trouble trouble) {
    super(trouble.sentence());
    this.trouble = trouble;
  }

  public Trouble trouble() {
    return trouble;
  }
}
