package wakeline.ui.shell;

import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import wakeline.link.LinkEvent;
import wakeline.ui.kit.Icons;

/** Lists the link's events, newest first. */
final class LinkTimelineView extends VBox {
  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("EEE HH:mm:ss.S");

  LinkTimelineView(ObservableValue<List<LinkEvent>> events) {
    var list = styled(new ListView<LinkEvent>(), Styles.DENSE);
    list.setId("timeline");
    list.setAccessibleText("Connection history");
    list.setCellFactory(_ -> new EventCell());
    events.subscribe(all -> list.getItems().setAll(all));
    styled(this, "timeline");
    getChildren().addAll(text("Connection history", Styles.TEXT_BOLD), list);
  }

  private static final class EventCell extends ListCell<LinkEvent> {
    private final Label time = label("", Styles.TEXT_MUTED, "code");
    private final FontIcon icon = Icons.blank();
    private final HBox lead = actionRow(time, icon);

    @Override
    protected void updateItem(@Nullable LinkEvent event, boolean empty) {
      super.updateItem(event, empty);
      setGraphic(event == null ? null : lead);
      setText(event == null ? null : event.text());
      if (event != null) {
        time.setText(TIME.format(event.at().atZone(ZoneId.systemDefault())));
        icon.setIconCode(
            switch (event.kind()) {
              case HINT -> Feather.ZAP;
              case PROBE -> Feather.RADIO;
              case DIAL -> Feather.PHONE_OUTGOING;
              case CONNECTED -> Feather.CHECK_CIRCLE;
              case TROUBLE -> Feather.ALERT_TRIANGLE;
              case RETRY -> Feather.CLOCK;
            });
      }
    }
  }
}
