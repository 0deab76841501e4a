package wakeline.chat.outbox;

import java.util.List;
import wakeline.chat.model.HistoryRow;

/**
 * What {@link DeliveryMachine} needs to know of its chat at the moment of a step.
 *
 * @param current whether the link is up and a snapshot has been read since the last submit
 * @param idle whether the chat is current, and a prompt would start a turn and interrupt nothing
 * @param keepsReceipts whether the gateway runs each submission id once, however often it is sent
 * @param stagesImages whether the gateway takes an image only if it is staged before its prompt
 */
public record ChatStatus(
    boolean current,
    boolean idle,
    SendPause pause,
    boolean keepsReceipts,
    boolean stagesImages,
    String liveId,
    String folder,
    List<HistoryRow> history) {}
