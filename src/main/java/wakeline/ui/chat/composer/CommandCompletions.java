package wakeline.ui.chat.composer;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import wakeline.chat.model.SlashCommand;

/** Suggests how to finish a slash command. */
final class CommandCompletions {
  /** A suggestion. Its text replaces all of the text in the message box. */
  record Completion(String text, String description) {}

  private CommandCompletions() {}

  static List<Completion> of(String typed, List<SlashCommand> commands) {
    if (!typed.startsWith("/") || !typed.matches("/[\\w:-]*( [\\w-]*)?")) {
      return List.of();
    }
    String[] words = typed.substring(1).toLowerCase(Locale.ROOT).split(" ", -1);
    return (words.length == 1 ? names(words[0], commands) : options(words[0], words[1], commands))
        .toList();
  }

  private static Stream<Completion> names(String prefix, List<SlashCommand> commands) {
    return commands.stream()
        .filter(it -> it.name().contains(prefix) || it.answersTo(prefix))
        .sorted(
            Comparator.comparing((SlashCommand it) -> !it.answersTo(prefix))
                .thenComparing(it -> !it.name().startsWith(prefix)))
        .map(it -> new Completion("/" + it.name(), it.description()));
  }

  /** Options appear only after a letter, so that Enter runs a command that needs no option. */
  private static Stream<Completion> options(
      String name, String prefix, List<SlashCommand> commands) {
    return commands.stream()
        .filter(it -> it.answersTo(name) && !prefix.isEmpty())
        .flatMap(it -> it.options().stream())
        .filter(option -> option.startsWith(prefix))
        .map(option -> new Completion("/" + name + " " + option, ""));
  }
}
