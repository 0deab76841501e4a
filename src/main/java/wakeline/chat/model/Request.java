package wakeline.chat.model;

import java.util.Collections;
import java.util.List;

/** Something that a turn waits on the user for. */
public sealed interface Request {

  String id();

  /** An answer to an approval. No other word is sent, because old Hermes takes any for a yes. */
  enum Choice {
    ONCE,
    SESSION,
    ALWAYS,
    DENY
  }

  /**
   * Asks whether a command may run.
   *
   * @param certain false if the gateway cannot tell whether the command waits or already runs
   */
  record Approval(String id, String command, String reason, List<Choice> choices, boolean certain)
      implements Request {}

  /** One or more questions that are answered together. */
  record Questions(String id, List<Question> questions) implements Request {}

  /** A question, to which free text is always a valid answer. */
  record Question(String id, String text, List<String> choices, boolean multiple) {}

  /**
   * A password or a key.
   *
   * @param name the variable that the gateway saves it as, or empty for the sudo password
   * @param purpose the command that needs it, or the gateway's own words; may be empty
   */
  record Secret(String id, String name, String purpose) implements Request {
    public boolean isSudo() {
      return name.isEmpty();
    }

    /** Returns what is asked for, in words that fit into a sentence. */
    public String subject() {
      return isSudo() ? "the sudo password" : name;
    }
  }

  /** Something that is or may be waiting, and that cannot be answered from here. */
  record Unanswerable(String id, String explanation) implements Request {}

  /** The user's answer to a request. */
  sealed interface Answer {}

  /** Answers an {@link Approval}. */
  record ApprovalAnswer(Choice choice) implements Answer {}

  /**
   * Answers a {@link Secret}. An empty value declines. It is kept only for the one try to send it.
   */
  record SecretAnswer(String value) implements Answer {
    @Override
    public String toString() {
      return "SecretAnswer[hidden]";
    }
  }

  /** Answers {@link Questions} with what was picked or typed for each. An empty list skips one. */
  record QuestionAnswers(List<List<String>> picks) implements Answer {

    public static QuestionAnswers skipping(Questions questions) {
      return new QuestionAnswers(Collections.nCopies(questions.questions().size(), List.of()));
    }
  }
}
