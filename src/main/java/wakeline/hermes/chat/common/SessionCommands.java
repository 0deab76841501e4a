package wakeline.hermes.chat.common;

import static wakeline.hermes.chat.common.CallResults.parsing;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.BackgroundTask;
import wakeline.chat.model.Entry;
import wakeline.chat.model.LanguageModel;
import wakeline.chat.model.SlashCommand;
import wakeline.chat.port.ChatCommands;
import wakeline.hermes.wire.Dialect;
import wakeline.io.Json;
import wakeline.link.CallResult;

/** Implements the chat commands that are the same in every dialect. */
public abstract class SessionCommands implements ChatCommands {
  protected final ChatSession session;
  protected final ChatSocket socket;

  private record ModelOptions(List<Provider> providers) {}

  private record Provider(
      String slug,
      String name,
      @Nullable Boolean authenticated,
      @JsonProperty("is_current") boolean current,
      List<String> models) {

    /** Hermes 0.19 lists a chat's own endpoint as "custom", and then may not know that name. */
    Stream<LanguageModel> languageModels() {
      String key = slug.equals("custom") && current ? "" : slug;
      return models.stream().map(id -> new LanguageModel(id, key, name.isEmpty() ? slug : name));
    }
  }

  protected SessionCommands(ChatSession session) {
    this.session = session;
    this.socket = session.socket();
  }

  @Override
  public void models(Consumer<CallResult<List<LanguageModel>>> callback) {
    session.call(
        "model.options", session.params(), parsing(SessionCommands::parseModels, callback));
  }

  @Override
  public void commands(Consumer<CallResult<List<SlashCommand>>> callback) {
    session.call(
        "commands.catalog", session.params(), parsing(SlashCommandRunner::commandsIn, callback));
  }

  @Override
  public boolean keepsLateSteering() {
    return socket.dialect() != Dialect.OLD;
  }

  @Override
  public boolean startsTask(Entry.Tool call) {
    return TaskCalls.startsTask(call);
  }

  @Override
  public void tasks(Consumer<CallResult<List<BackgroundTask>>> callback) {
    new TaskCalls(session).list(callback);
  }

  @Override
  public void stopTask(BackgroundTask task, Consumer<CallResult<Boolean>> callback) {
    new TaskCalls(session).stop(task, callback);
  }

  /** No event reports the change in a chat that has no agent yet. */
  protected boolean effortChanged(String effort) {
    session.setSettings(session.settings().withEffort(effort));
    return true;
  }

  protected boolean folderChanged(JsonNode reply, String asked) {
    String folder = Json.text(reply, "cwd");
    session.setSettings(session.settings().withFolder(folder.isEmpty() ? asked : folder));
    return true;
  }

  protected static boolean wasSteered(JsonNode reply) {
    return !Json.text(reply, "status").equals("rejected");
  }

  private static List<LanguageModel> parseModels(JsonNode options) {
    return Json.read(options, ModelOptions.class).providers().stream()
        .filter(provider -> !Boolean.FALSE.equals(provider.authenticated()))
        .sorted(Comparator.comparing(provider -> !provider.current()))
        .flatMap(Provider::languageModels)
        .filter(LanguageModel::isWellFormed)
        .toList();
  }
}
