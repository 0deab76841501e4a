package wakeline.chat;

import java.util.List;
import java.util.function.Consumer;
import wakeline.link.CallResult;

/** What can be done to one chat on the gateway, besides prompting it. A refusal is a sentence. */
public interface Controls {
  /** The result is the title as the gateway has it. */
  void rename(String title, Consumer<CallResult<String>> done);

  /** Works on a chat that is not attached too. The result is false if it was gone already. */
  void delete(ChatIds ids, Consumer<CallResult<Boolean>> done);

  void models(Consumer<CallResult<List<Model>>> done);

  /** For this chat only. The consent is empty, or comes from a {@link Model.NeedsConsent}. */
  void use(Model model, String consent, Consumer<CallResult<Model.Change>> done);

  void commands(Consumer<CallResult<List<SlashCommand>>> done);

  void run(SlashCommand.Line line, Consumer<CallResult<SlashCommand.Result>> done);

  /** Adds words to the running turn. The result is false if it no longer takes any. */
  void steer(String text, Consumer<CallResult<Boolean>> done);

  /** Whether steering that comes after a turn's last tool call is still read, or is dropped. */
  boolean keepsLateSteering();
}
