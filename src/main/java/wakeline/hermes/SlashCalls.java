package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import wakeline.chat.SlashCommand;
import wakeline.chat.SlashCommand.Line;
import wakeline.chat.SlashCommand.Result;
import wakeline.link.Outcome;

/** Lists and runs slash commands, which every dialect does alike. */
record SlashCalls(SessionCalls session) {
  private static final int MOST_ALIASES = 5;
  private static final Pattern TERMINAL_CODES = Pattern.compile("\\e\\[[0-?]*[ -/]*[@-~]|\\r");

  /** Hermes would run these in a hidden terminal of its own, and report success. */
  private static final Set<String> TERMINAL_ONLY =
      Set.of(
          "branch",
          "clear",
          "handoff",
          "update",
          "restart",
          "compact",
          "copy",
          "density",
          "image",
          "indicator",
          "logs",
          "mouse",
          "paste",
          "prompt",
          "quit",
          "redraw",
          "resume",
          "sessions",
          "skin",
          "statusbar",
          "timestamps",
          "voice");

  void catalog(Consumer<Outcome<List<SlashCommand>>> done) {
    session.ask("commands.catalog", session.params(), SlashCalls::commandsIn, done);
  }

  void run(Line line, Consumer<Outcome<Result>> done) {
    run(line, MOST_ALIASES, done);
  }

  private void run(Line line, int aliasesLeft, Consumer<Outcome<Result>> done) {
    Consumer<Outcome<JsonNode>> read =
        outcome -> {
          Optional<Line> target =
              outcome instanceof Outcome.Ok(JsonNode reply)
                  ? target(reply, line)
                  : Optional.empty();
          if (target.isEmpty()) {
            done.accept(SessionCalls.inWords(outcome).map(SlashCalls::result));
          } else if (aliasesLeft > 0) {
            run(target.get(), aliasesLeft - 1, done);
          } else {
            done.accept(new Outcome.Rejected<>(0, "The command's aliases go round in a circle."));
          }
        };
    session.call(
        "slash.exec",
        session.params().put("command", line.text().substring(1)),
        outcome -> {
          // Any other refusal may come from a command that has run, and must not run twice.
          if (outcome instanceof Outcome.Rejected<?> no
              && no.message().contains("command.dispatch")) {
            session.call(
                "command.dispatch",
                session.params().put("name", line.name()).put("arg", line.argument()),
                read);
          } else {
            read.accept(outcome);
          }
        });
  }

  private static Optional<Line> target(JsonNode reply, Line line) {
    return Json.text(reply, "type").equals("alias")
        ? Line.parse("/" + bare(Json.text(reply, "target")) + " " + line.argument())
        : Optional.empty();
  }

  private static Result result(JsonNode reply) {
    String said = Json.text(reply, "output", "notice") + "\n" + Json.text(reply, "warning");
    String output = TERMINAL_CODES.matcher(said).replaceAll("").stripIndent().strip();
    String message = Json.text(reply, "message");
    return switch (Json.text(reply, "type")) {
      case "send", "skill" -> new Result(output, message, "");
      case "prefill" -> new Result(output, "", message);
      default -> new Result(output, "", "");
    };
  }

  private static List<SlashCommand> commandsIn(JsonNode catalog) {
    return catalog
        .path("pairs")
        .valueStream()
        .map(pair -> command(pair.path(0).asText(), pair.path(1).asText(), catalog))
        .filter(command -> !command.name().isEmpty() && !TERMINAL_ONLY.contains(command.name()))
        .toList();
  }

  private static SlashCommand command(String key, String description, JsonNode catalog) {
    return new SlashCommand(
        bare(key),
        description,
        catalog
            .path("canon")
            .propertyStream()
            .filter(it -> it.getValue().asText().equals(key) && !it.getKey().equals(key))
            .map(Map.Entry::getKey)
            .map(SlashCalls::bare)
            .toList(),
        catalog.path("sub").path(key).valueStream().map(JsonNode::asText).toList());
  }

  private static String bare(String name) {
    return name.startsWith("/") ? name.substring(1) : name;
  }
}
