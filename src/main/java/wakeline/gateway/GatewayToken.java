package wakeline.gateway;

/** A token that the user has supplied. An empty value means that none was given. */
public record GatewayToken(String value) {
  /**
   * Takes a token as it was pasted.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public GatewayToken {
    value = value.strip();
    if (!value.chars().allMatch(c -> c >= ' ' && c <= '~')) {
      throw new IllegalArgumentException(
          "The token holds a line break or a character outside ASCII. Copy it again.");
    }
  }

  @Override
  public String toString() {
    return "GatewayToken[hidden]";
  }
}
