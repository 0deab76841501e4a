package wakeline.chat.model;

import java.time.Duration;
import java.util.List;

/** One piece of a transcript. */
public sealed interface Entry {

  /**
   * What the user said.
   *
   * @param text ends with a {@linkplain Attachment#label label} for each attachment, and then names
   *     those that were {@linkplain Attachment#unread unread}
   * @param handles the gateway's names for its copies of the attachments
   */
  record Prompt(String text, List<String> handles) implements Entry {
    public Prompt(String text) {
      this(text, List.of());
    }

    public List<Attachment> attachments() {
      return handles.stream().map(Attachment::onGateway).toList();
    }

    /** Returns the text without the labels of its attachments. */
    public String typed() {
      String typed =
          handles.isEmpty()
              ? text
              : text.replaceFirst("(?d)(\n\n" + Attachment.UNREAD + ".*)+\\z", "");
      for (String handle : handles.reversed()) {
        String label = Attachment.label(Attachment.fileNameIn(handle));
        typed =
            typed.endsWith(label)
                ? typed.substring(0, typed.length() - label.length()).strip()
                : typed;
      }
      return typed;
    }
  }

  /** A row that the gateway added by itself, such as a change of model. */
  record Note(String text) implements Entry {}

  /** Text that the gateway gave the model by itself, such as a job's preamble. */
  record Notice(String title, String text) implements Entry {}

  /** From here on, the model knows the earlier entries only by this summary, which may be empty. */
  record Compaction(String summary) implements Entry {}

  /** Rows that have not been fetched. The cursor asks the gateway for the newest of them. */
  record Gap(String cursor) implements Entry {}

  /** What the agent said. */
  record Reply(String text) implements Entry {}

  /**
   * What the model thought before it spoke or called a tool.
   *
   * @param took zero if it was not watched
   */
  record Reasoning(String text, Duration took) implements Entry {}

  /**
   * A tool call. Whatever the gateway has not reported is empty, false or zero.
   *
   * @param detail the gateway's short preview of the call
   * @param arguments as text for people, in an order that is the same for equal calls
   * @param result as text for people
   * @param todos the whole to-do list, if the call has read or changed it
   */
  record Tool(
      String id,
      String name,
      String detail,
      boolean running,
      String arguments,
      String result,
      boolean failed,
      Duration took,
      List<Todo> todos)
      implements Entry {

    /** The result of a blocked call begins with this text. */
    public static final String BLOCKED = "Hermes blocked this, so it did not run.";

    public Tool(String id, String name, String detail, boolean running) {
      this(id, name, detail, running, "", "", false, Duration.ZERO, List.of());
    }

    public boolean wasBlocked() {
      return failed && result.startsWith(BLOCKED);
    }

    /** Returns this report of the call, with its blanks filled from another report of it. */
    public Tool filledFrom(Tool other) {
      return new Tool(
          id.isEmpty() ? other.id : id,
          name.isEmpty() ? other.name : name,
          detail.isEmpty() ? other.detail : detail,
          running,
          arguments.isEmpty() ? other.arguments : arguments,
          result.isEmpty() ? other.result : result,
          failed || other.failed,
          took.isZero() ? other.took : took,
          todos.isEmpty() ? other.todos : todos);
    }
  }
}
