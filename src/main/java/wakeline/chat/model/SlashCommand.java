package wakeline.chat.model;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A command that is typed into the message box. Names have no slash.
 *
 * @param options the words that may follow it, as far as they are known
 */
public record SlashCommand(
    String name, String description, List<String> aliases, List<String> options) {

  public boolean answersTo(String word) {
    return name.equalsIgnoreCase(word) || aliases.contains(word);
  }

  /** A command as typed. */
  public record Line(String name, String argument) {
    private static final Pattern SHAPE =
        Pattern.compile("/([\\w-]+(?::[\\w-]+)?)(?:\\s(.*))?", Pattern.DOTALL);

    /** Returns nothing for an ordinary message, such as one that begins with a path or a space. */
    public static Optional<Line> parse(String text) {
      Matcher line = SHAPE.matcher(text);
      return line.matches()
          ? Optional.of(
              new Line(
                  line.group(1).toLowerCase(Locale.ROOT),
                  line.group(2) == null ? "" : line.group(2).strip()))
          : Optional.empty();
    }

    public String text() {
      return ("/" + name + " " + argument).strip();
    }
  }

  /**
   * The result of a command.
   *
   * @param output plain text to show; may be empty
   * @param prompt a message that the command wants sent, or empty
   * @param draft text for the message box, or empty
   */
  public record Result(String output, String prompt, String draft) {}
}
