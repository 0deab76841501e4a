package wakeline.chat;

import java.util.List;

/**
 * What there is to show around the open chat's message box.
 *
 * @param established whether the gateway has had a message in it, so that it can be renamed
 * @param model empty until the gateway has named it
 * @param tray attachments for the next message
 * @param upload a sentence on the upload that is under way, or empty
 * @param steering words that the running turn has been given and may not have read yet
 * @param draftProblem why the draft is not on disk, or empty
 */
public record Composing(
    String chatId,
    boolean established,
    String model,
    List<Enclosure> tray,
    String upload,
    List<String> steering,
    String draftProblem) {

  public static final Composing NONE = new Composing("", false, "", List.of(), "", List.of(), "");
}
