package wakeline.chat;

/** One piece of a transcript. */
public sealed interface Entry {

  /** What the user said. */
  record Prompt(String text) implements Entry {}

  /** A row that the gateway put in by itself, such as a change of model. */
  record Note(String text) implements Entry {}

  /** What the agent said. */
  record Reply(String text) implements Entry {}

  /**
   * A tool call.
   *
   * @param id empty in history, where calls have none
   */
  record Tool(String id, String name, String detail, boolean running) implements Entry {}
}
