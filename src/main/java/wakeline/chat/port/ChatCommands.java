package wakeline.chat.port;

import java.util.List;
import java.util.function.Consumer;
import wakeline.chat.model.BackgroundTask;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.Entry;
import wakeline.chat.model.LanguageModel;
import wakeline.chat.model.SlashCommand;
import wakeline.link.CallResult;

/** The calls that one chat takes besides prompts. A rejection's message can be shown as it is. */
public interface ChatCommands {
  /** The result is the title as the gateway has it. */
  void rename(String title, Consumer<CallResult<String>> done);

  /** The chat need not be attached. The result is false if it was gone already. */
  void delete(ChatIds ids, Consumer<CallResult<Boolean>> done);

  void models(Consumer<CallResult<List<LanguageModel>>> done);

  /** Affects this chat only. The consent is empty or from a {@link LanguageModel.NeedsConsent}. */
  void useModel(
      LanguageModel model, String consent, Consumer<CallResult<LanguageModel.Change>> done);

  /** Affects this chat only. The effort is one of {@link ChatSettings#EFFORTS}. */
  void useEffort(String effort, Consumer<CallResult<Boolean>> done);

  /** Affects this chat only. */
  void useFolder(String folder, Consumer<CallResult<Boolean>> done);

  /** Returns whether this finished call may have left a subagent or a process running. */
  boolean startsTask(Entry.Tool call);

  /** Lists the chat's processes, and the subagents that run. Those may include other chats'. */
  void tasks(Consumer<CallResult<List<BackgroundTask>>> done);

  /** The result is false if the task had ended already. */
  void stopTask(BackgroundTask task, Consumer<CallResult<Boolean>> done);

  void commands(Consumer<CallResult<List<SlashCommand>>> done);

  void run(SlashCommand.Line line, Consumer<CallResult<SlashCommand.Result>> done);

  /** Gives text to the running turn. The result is false if the turn is past taking any. */
  void steer(String text, Consumer<CallResult<Boolean>> done);

  /**
   * Returns whether steering that comes after a turn's last tool call is still read, or is dropped.
   */
  boolean keepsLateSteering();
}
