package wakeline.chat.port;

import java.util.List;
import java.util.function.Consumer;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.LanguageModel;
import wakeline.chat.model.SlashCommand;
import wakeline.link.CallResult;

/** What can be done to one chat on the gateway, besides prompting it. A refusal is a sentence. */
public interface ChatCommands {
  /** The result is the title as the gateway has it. */
  void rename(String title, Consumer<CallResult<String>> done);

  /** Works on a chat that is not attached too. The result is false if it was gone already. */
  void delete(ChatIds ids, Consumer<CallResult<Boolean>> done);

  void models(Consumer<CallResult<List<LanguageModel>>> done);

  /**
   * For this chat only. The consent is empty, or comes from a {@link LanguageModel.NeedsConsent}.
   */
  void useModel(
      LanguageModel model, String consent, Consumer<CallResult<LanguageModel.Change>> done);

  void commands(Consumer<CallResult<List<SlashCommand>>> done);

  void run(SlashCommand.Line line, Consumer<CallResult<SlashCommand.Result>> done);

  /** Adds words to the running turn. The result is false if it no longer takes any. */
  void steer(String text, Consumer<CallResult<Boolean>> done);

  /** Whether steering that comes after a turn's last tool call is still read, or is dropped. */
  boolean keepsLateSteering();
}
