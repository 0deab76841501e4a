package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import wakeline.chat.ChatActions;
import wakeline.chat.SlashCommand;
import wakeline.chat.SlashCommand.Line;
import wakeline.chat.SlashCommand.Result;
import wakeline.link.CallResult;

/**
 * Lists and runs slash commands.
 *
 * @param special the commands that this dialect runs by other calls than {@code slash.exec}
 */
record SlashCalls(SessionCalls session, Map<String, Command> special) {
  private static final int MOST_ALIASES = 5;
  private static final Pattern TERMINAL_CODES = Pattern.compile("\\e\\[[0-?]*[ -/]*[@-~]|\\r");

  /** Hermes would run these in a hidden terminal of its own, and report success. */
  private static final Set<String> TERMINAL_ONLY =
      Set.of(
          "background",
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
          "reasoning",
          "redraw",
          "resume",
          "sessions",
          "skin",
          "statusbar",
          "timestamps",
          "verbose",
          "voice",
          "yolo");

  /** An alias for one of these is handed back. Hermes's {@code /model} may rewrite its config. */
  private static final Set<String> CLIENTS_OWN = Set.of("model", "new", "title", "steer");

  private static final Set<Integer> NOT_STARTED =
      Set.of(
          HermesProtocol.UNKNOWN_METHOD,
          ErrorCodes.NOT_LIVE,
          ErrorCodes.NOT_NOW,
          ErrorCodes.BAD_ARGUMENT);

  /** Runs one command with the text that followed its name. */
  interface Command {
    void run(String argument, Consumer<CallResult<Result>> done);
  }

  SlashCalls(SessionCalls session) {
    this(session, Map.of());
  }

  void catalog(Consumer<CallResult<List<SlashCommand>>> done) {
    session.ask("commands.catalog", session.params(), SlashCalls::commandsIn, done);
  }

  /** Only what the catalogue names is run: Hermes would take {@code /mod} for {@code /model}. */
  void run(Line line, Consumer<CallResult<Result>> done) {
    session.call(
        "commands.catalog",
        session.params(),
        outcome -> {
          switch (SessionCalls.inWords(outcome)) {
            case CallResult.Ok(JsonNode catalog) -> run(line, catalog, MOST_ALIASES, done);
            case CallResult.Rejected<?> no ->
                done.accept(new CallResult.Rejected<>(no.code(), no.message()));
            case CallResult.NeverSent<?> _, CallResult.MayHaveArrived<?> _ ->
                done.accept(new CallResult.NeverSent<>());
          }
        });
  }

  private void run(
      Line line, JsonNode catalog, int aliasesLeft, Consumer<CallResult<Result>> done) {
    Optional<String> name =
        commandsIn(catalog).stream()
            .filter(it -> it.answersTo(line.name()))
            .map(SlashCommand::name)
            .findFirst();
    if (name.filter(CLIENTS_OWN::contains).isPresent()) {
      String own = new Line(name.get(), line.argument()).text();
      done.accept(
          new CallResult.Ok<>(new Result("This stands for " + own + ". Enter runs it.", "", own)));
      return;
    }
    if (name.isEmpty()) {
      done.accept(new CallResult.Rejected<>(0, "There is no command /" + line.name() + " here."));
      return;
    }
    Command command = special.get(name.get());
    if (command != null) {
      command.run(line.argument(), done);
      return;
    }
    Consumer<CallResult<JsonNode>> read =
        outcome -> {
          Optional<Line> target =
              outcome instanceof CallResult.Ok(JsonNode reply)
                  ? target(reply, line)
                  : Optional.empty();
          if (target.isEmpty()) {
            done.accept(explained(outcome).map(SlashCalls::result));
          } else if (aliasesLeft > 0) {
            run(target.get(), catalog, aliasesLeft - 1, done);
          } else {
            done.accept(
                new CallResult.Rejected<>(0, "The command's aliases go round in a circle."));
          }
        };
    if (isUserDefined(name.get(), catalog)) {
      // slash.exec would follow an alias inside the hidden terminal, wherever it leads.
      dispatch(new Line(name.get(), line.argument()), read);
    } else {
      exec(line, read);
    }
  }

  /** Hermes reports a command that failed halfway just as one that it would not start. */
  private static CallResult<JsonNode> explained(CallResult<JsonNode> outcome) {
    CallResult<JsonNode> worded = SessionCalls.inWords(outcome);
    return worded instanceof CallResult.Rejected<?> no && !NOT_STARTED.contains(no.code())
        ? new CallResult.Rejected<>(
            ChatActions.PARTLY_DONE,
            "The command failed, and may have done part of its work. " + no.message())
        : worded;
  }

  private void exec(Line line, Consumer<CallResult<JsonNode>> done) {
    session.call(
        "slash.exec",
        session.params().put("command", line.text().substring(1)),
        outcome -> {
          // Any other refusal may come from a command that has run, and must not run twice.
          if (outcome instanceof CallResult.Rejected<?> no
              && no.message().contains("command.dispatch")) {
            dispatch(line, done);
          } else {
            done.accept(outcome);
          }
        });
  }

  private void dispatch(Line line, Consumer<CallResult<JsonNode>> done) {
    session.call(
        "command.dispatch",
        session.params().put("name", line.name()).put("arg", line.argument()),
        done);
  }

  private static boolean isUserDefined(String name, JsonNode catalog) {
    return catalog
        .path("categories")
        .valueStream()
        .filter(category -> Json.text(category, "name").equals("User commands"))
        .flatMap(category -> category.path("pairs").valueStream())
        .anyMatch(pair -> bare(pair.path(0).asText()).equals(name));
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
