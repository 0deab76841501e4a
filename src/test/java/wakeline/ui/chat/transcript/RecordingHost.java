package wakeline.ui.chat.transcript;

import java.net.URI;
import java.util.List;
import javafx.beans.value.ObservableDoubleValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.Region;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.BackgroundTask;
import wakeline.chat.model.OutboxMessage;
import wakeline.ui.chat.line.Span;

/**
 * Records the links that a transcript opens and the gaps that it asks for, and gives it blank
 * nodes.
 */
record RecordingHost(List<URI> opened, List<Integer> requested) implements TranscriptHost {
  @Override
  public void browse(URI link) {
    opened.add(link);
  }

  @Override
  public void loadOlder(String chatId, int position) {
    requested.add(position);
  }

  @Override
  public Node buttons(OutboxMessage message) {
    return new Button();
  }

  @Override
  public Region file(Span.File file) {
    return new Region();
  }

  @Override
  public Node thumbnail(Attachment picture) {
    return new Region();
  }

  @Override
  public Node formula(Span.Formula formula, ObservableDoubleValue lineWidth) {
    return new Region();
  }

  @Override
  public void stop(BackgroundTask task) {}

  @Override
  public List<MessageAction> actionsAt(int position) {
    return List.of();
  }
}
