package wakeline.chat.view;

import java.util.List;
import wakeline.chat.model.Attachment;

/**
 * What there is to show around the open chat's message box.
 *
 * @param established whether the gateway has had a message in it, so that it can be renamed
 * @param model empty until the gateway has named it
 * @param attachments attachments for the next message
 * @param uploadStatus a sentence on the upload that is under way, or empty
 * @param steering words that the running turn has been given and may not have read yet
 * @param draftProblem why the draft is not on disk, or empty
 */
public record ComposerState(
    String chatId,
    boolean established,
    String model,
    List<Attachment> attachments,
    String uploadStatus,
    List<String> steering,
    String draftProblem) {

  public static final ComposerState NONE =
      new ComposerState("", false, "", List.of(), "", List.of(), "");
}
