package wakeline.chat.model;

import java.util.Collections;
import java.util.List;

/** Something that a turn waits on the user for. */
public sealed interface Request {

  String id();

  /** An answer to an approval. Nothing else is ever sent: old Hermes takes any word for a yes. */
  enum Choice {
    ONCE,
    SESSION,
    ALWAYS,
    DENY
  }

  /**
   * May this command run?
   *
   * @param certain false if the gateway cannot tell whether the command waits or already runs
   */
  record Approval(String id, String command, String reason, List<Choice> choices, boolean certain)
      implements Request {}

  /** One or more questions that are answered together. */
  record Questions(String id, List<Question> questions) implements Request {}

  /** A question; free text is always a valid answer. */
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

    /** What is asked for, to be put in a sentence. */
    public String subject() {
      return isSudo() ? "the sudo password" : name;
    }
  }

  /** Something that is or may be waiting, and that cannot be answered from here. */
  record Unanswerable(String id, String explanation) implements Request {}

  /** The user's word on a request. */
  sealed interface Answer {}

  /** For an {@link Approval}. */
  record Decision(Choice choice) implements Answer {}

  /** For a {@link Secret}; empty declines. It lives only as long as the one try to send it. */
  record Disclosure(String value) implements Answer {
    @Override
    public String toString() {
      return "Disclosure[hidden]";
    }
  }

  /** For {@link Questions}: what was picked or typed for each, in order. Nothing skips it. */
  record Picks(List<List<String>> picks) implements Answer {

    public static Picks skipping(Questions questions) {
      return new Picks(Collections.nCopies(questions.questions().size(), List.of()));
    }
  }
}
