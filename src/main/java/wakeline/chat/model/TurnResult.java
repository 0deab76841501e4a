package wakeline.chat.model;

/**
 * A finished turn. Each turn gives exactly one, whether or not its end was seen live.
 *
 * @param prompt empty if the turn was not started from here and the gateway did not say
 * @param reply all that the agent said, however the turn ended
 * @param problem the gateway's words for a failure, if it gave any
 * @param blocked whether a command of the turn did not run, because it was not approved
 */
public record TurnResult(
    String prompt, TurnEnding ending, String reply, String problem, boolean blocked) {
  public TurnResult(String prompt, TurnEnding ending, String reply, String problem) {
    this(prompt, ending, reply, problem, false);
  }
}
