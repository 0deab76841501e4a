package wakeline.chat.view;

import java.util.List;
import wakeline.chat.model.Attachment;

/**
 * What is shown around the open chat's message box.
 *
 * @param established whether the gateway has had a message in the chat, so that it can be renamed
 * @param model is empty until the gateway has named it
 * @param attachments the files for the next message
 * @param uploadStatus describes the upload that is under way, or is empty
 * @param steering text that the running turn has been given and may not have read yet
 * @param draftProblem why the draft is not saved, or empty
 * @param pauseReason why waiting messages are held, or empty
 */
public record ComposerState(
    String chatId,
    boolean established,
    String model,
    List<Attachment> attachments,
    String uploadStatus,
    List<String> steering,
    String draftProblem,
    String pauseReason) {

  public static final ComposerState NONE =
      new ComposerState("", false, "", List.of(), "", List.of(), "", "");
}
