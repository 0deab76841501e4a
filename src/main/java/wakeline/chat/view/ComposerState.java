package wakeline.chat.view;

import java.util.List;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatSettings;

/**
 * What is shown around the open chat's message box.
 *
 * @param established whether the gateway has had a message in the chat, so that it can be renamed
 * @param canRewind whether the gateway can undo, rerun and branch this chat
 * @param attachments the files for the next message
 * @param progress describes the upload or the rewind that is under way, or is empty
 * @param steering text that the running turn has been given and may not have read yet
 * @param draftProblem why the draft is not saved, or empty
 * @param pauseReason why waiting messages are held, or empty
 */
public record ComposerState(
    String chatId,
    boolean established,
    ChatSettings settings,
    boolean canRewind,
    List<Attachment> attachments,
    String progress,
    List<String> steering,
    String draftProblem,
    String pauseReason) {

  public static final ComposerState NONE =
      new ComposerState("", false, ChatSettings.UNKNOWN, false, List.of(), "", List.of(), "", "");
}
