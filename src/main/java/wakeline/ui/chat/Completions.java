package wakeline.ui.chat;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import wakeline.chat.SlashCommand;

/** The ways to finish a slash command that has been begun. */
final class Completions {
  /** The whole of the box's text once it is taken, and what it means. */
  record Completion(String text, String description) {}

  private Completions() {}

  static List<Completion> of(String typed, List<SlashCommand> commands) {
    if (!typed.startsWith("/") || !typed.matches("/[\\w:-]*( [\\w-]*)?")) {
      return List.of();
    }
    String[] words = typed.substring(1).toLowerCase(Locale.ROOT).split(" ", -1);
    return (words.length == 1 ? names(words[0], commands) : options(words[0], words[1], commands))
        .toList();
  }

  private static Stream<Completion> names(String part, List<SlashCommand> commands) {
    return commands.stream()
        .filter(it -> it.name().contains(part) || it.answersTo(part))
        .sorted(
            Comparator.comparing((SlashCommand it) -> !it.answersTo(part))
                .thenComparing(it -> !it.name().startsWith(part)))
        .map(it -> new Completion("/" + it.name(), it.description()));
  }

  /** Offered only once a letter is typed, so that Enter runs a command that needs no option. */
  private static Stream<Completion> options(String name, String part, List<SlashCommand> commands) {
    return commands.stream()
        .filter(it -> it.answersTo(name) && !part.isEmpty())
        .flatMap(it -> it.options().stream())
        .filter(option -> option.startsWith(part))
        .map(option -> new Completion("/" + name + " " + option, ""));
  }
}
