package wakeline.hermes;

/** The value of the gateway's {@code HERMES_DASHBOARD_SESSION_TOKEN}; empty if none was given. */
public record SessionToken(String value) {

  /**
   * Takes a token as it was pasted.
   *
   * @throws IllegalArgumentException with a sentence for the user
   */
  public SessionToken {
    value = value.strip();
    if (!value.chars().allMatch(c -> c >= ' ' && c <= '~')) {
      throw new IllegalArgumentException(
          "The token holds a line break or a character outside ASCII. Copy it again.");
    }
  }

  @Override
  public String toString() {
    return "SessionToken[hidden]";
  }
}
