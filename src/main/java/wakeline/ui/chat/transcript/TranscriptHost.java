package wakeline.ui.chat.transcript;

import java.net.URI;
import java.util.List;
import javafx.beans.value.ObservableDoubleValue;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.BackgroundTask;
import wakeline.chat.model.OutboxMessage;
import wakeline.ui.chat.line.Span;

/**
 * What a transcript needs from the pane around it. A position is that of a part of the chat that is
 * shown.
 */
public interface TranscriptHost {
  /** Receives only http, https and mailto addresses. */
  void browse(URI link);

  /** Asks for the messages that are missing at a position near the view. */
  void loadOlder(String chatId, int position);

  /** Creates the buttons of an unsent message. */
  Node buttons(OutboxMessage message);

  Region file(Span.File file);

  Node thumbnail(Attachment picture);

  Node formula(Span.Formula formula, ObservableDoubleValue lineWidth);

  void stop(BackgroundTask task);

  /** Returns what can be done with a stored message, besides copying it. */
  List<MessageAction> actionsAt(int position);
}
