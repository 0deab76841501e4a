package wakeline.hermes.chat.common;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import wakeline.chat.model.SlashCommand;
import wakeline.chat.model.SlashCommand.Line;
import wakeline.chat.model.SlashCommand.Result;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.io.Json;
import wakeline.link.CallResult;

/**
 * Runs slash commands.
 *
 * @param special the commands that this dialect runs by other calls than {@code slash.exec}
 */
public record SlashCommandRunner(SessionClient session, Map<String, Command> special) {
  private static final int MAX_ALIASES = 5;
  static final Pattern TERMINAL_CODES = Pattern.compile("\\e\\[[0-?]*[ -/]*[@-~]|\\r");

  /** Hermes would run these in a hidden terminal of its own, and report success. */
  private static final Set<String> TERMINAL_ONLY =
      Set.of(
          """
          background branch clear compact copy density handoff image indicator logs mouse paste prompt
          quit reasoning redraw restart resume sessions skin statusbar timestamps update verbose voice yolo
          """
              .split("\\s+"));

  /**
   * Wakeline runs these itself. Hermes's {@code /model} may rewrite its config, and its {@code
   * /undo} asks nothing.
   */
  private static final Set<String> HANDLED_BY_CLIENT =
      Set.of("model", "new", "title", "steer", "undo", "retry");

  private static final Set<Integer> NOT_STARTED =
      Set.of(
          ErrorCodes.UNKNOWN_METHOD,
          ErrorCodes.NOT_LIVE,
          ErrorCodes.NOT_NOW,
          ErrorCodes.BAD_ARGUMENT);

  /** Runs one command with the text that followed its name. */
  public interface Command {
    void run(String argument, Consumer<CallResult<Result>> callback);
  }

  /**
   * Runs only what the catalogue names, because Hermes would take {@code /mod} for {@code /model}.
   */
  public void run(Line line, Consumer<CallResult<Result>> callback) {
    session.lookUp(
        "commands.catalog",
        session.params(),
        callback,
        catalog -> run(line, catalog, MAX_ALIASES, callback));
  }

  private void run(
      Line line, JsonNode catalog, int aliasesLeft, Consumer<CallResult<Result>> callback) {
    Optional<String> name =
        commandsIn(catalog).stream()
            .filter(it -> it.answersTo(line.name()))
            .map(SlashCommand::name)
            .findFirst();
    if (name.filter(HANDLED_BY_CLIENT::contains).isPresent()) {
      String own = new Line(name.get(), line.argument()).text();
      callback.accept(
          new CallResult.Ok<>(new Result("This stands for " + own + ". Enter runs it.", "", own)));
      return;
    }
    if (name.isEmpty()) {
      callback.accept(new CallResult.Failed<>("There is no command /" + line.name() + " here."));
      return;
    }
    Command command = special.get(name.get());
    if (command != null) {
      command.run(line.argument(), callback);
      return;
    }
    Consumer<CallResult<JsonNode>> read =
        result -> {
          Optional<Line> target =
              result instanceof CallResult.Ok(JsonNode reply)
                  ? target(reply, line)
                  : Optional.empty();
          if (target.isEmpty()) {
            callback.accept(explainFailure(result).map(SlashCommandRunner::parseResult));
          } else if (aliasesLeft > 0) {
            run(target.get(), catalog, aliasesLeft - 1, callback);
          } else {
            callback.accept(new CallResult.Failed<>("The command's aliases go round in a circle."));
          }
        };
    if (isUserDefined(name.get(), catalog)) {
      // slash.exec would follow an alias inside the hidden terminal, wherever it leads.
      dispatch(new Line(name.get(), line.argument()), read);
    } else {
      exec(line, read);
    }
  }

  /** Hermes reports a command that failed halfway in the same way as one that it did not start. */
  private static CallResult<JsonNode> explainFailure(CallResult<JsonNode> result) {
    CallResult<JsonNode> explained = CallResults.explain(result);
    return explained instanceof CallResult.Rejected<?> rejected
            && !NOT_STARTED.contains(rejected.code())
        ? CallResult.Failed.partlyDone(
            "The command failed, and may have done part of its work. " + rejected.message())
        : explained;
  }

  private void exec(Line line, Consumer<CallResult<JsonNode>> callback) {
    session.call(
        "slash.exec",
        session.params().put("command", line.text().substring(1)),
        result -> {
          // Any other refusal may come from a command that has run, and must not run twice.
          if (result instanceof CallResult.Rejected<?> rejected
              && rejected.message().contains("command.dispatch")) {
            dispatch(line, callback);
          } else {
            callback.accept(result);
          }
        });
  }

  private void dispatch(Line line, Consumer<CallResult<JsonNode>> callback) {
    session.call(
        "command.dispatch",
        session.params().put("name", line.name()).put("arg", line.argument()),
        callback);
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

  private static Result parseResult(JsonNode reply) {
    String text = Json.text(reply, "output", "notice") + "\n" + Json.text(reply, "warning");
    String output = TERMINAL_CODES.matcher(text).replaceAll("").stripIndent().strip();
    String message = Json.text(reply, "message");
    return switch (Json.text(reply, "type")) {
      case "send", "skill" -> new Result(output, message, "");
      case "prefill" -> new Result(output, "", message);
      default -> new Result(output, "", "");
    };
  }

  static List<SlashCommand> commandsIn(JsonNode catalog) {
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
            .map(SlashCommandRunner::bare)
            .toList(),
        catalog.path("sub").path(key).valueStream().map(JsonNode::asText).toList());
  }

  private static String bare(String name) {
    return name.startsWith("/") ? name.substring(1) : name;
  }
}
