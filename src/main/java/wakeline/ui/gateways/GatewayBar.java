package wakeline.ui.gateways;

import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.menuItem;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.javafx.FontIcon;
import wakeline.connection.ConnectionManager;
import wakeline.ui.kit.ChildLists;
import wakeline.ui.kit.Icons;

/** Has a button for each gateway, with its state. It is hidden while there is only one. */
public final class GatewayBar extends FlowPane {
  private final GatewayOverview overview;
  private final Actions actions;

  /** Each takes a connection's id. */
  public record Actions(Consumer<String> show, BiConsumer<String, Boolean> setPaused) {}

  private record Entry(String id, String name, boolean shown, Optional<GatewaySummary> live) {}

  public GatewayBar(GatewayOverview overview, Actions actions) {
    this.overview = overview;
    this.actions = actions;
    addStylesheet(styled(this, "gateway-bar"), GatewayBar.class, "gateways.css");
    ObservableValue<List<Entry>> entries =
        Bindings.createObjectBinding(this::entries, overview.connections(), overview.gateways());
    ObservableValue<List<Entry>> tabs = entries.map(all -> all.size() > 1 ? all : List.of());
    ChildLists.bindByKey(this, tabs, Entry::id, this::tab);
    shownWhen(tabs.map(all -> !all.isEmpty()), this);
  }

  private List<Entry> entries() {
    ConnectionManager.State state = overview.connections().getValue();
    return state.open().stream()
        .map(
            it ->
                new Entry(
                    it.saved().id(),
                    it.saved().name(),
                    state.shown().equals(Optional.of(it)),
                    overview.gateways().getValue().stream()
                        .filter(summary -> summary.connection().equals(it))
                        .findFirst()))
        .toList();
  }

  private Node tab(ObservableValue<Entry> entry) {
    String id = entry.getValue().id();
    FontIcon icon = Icons.blank();
    Label name = label("", "name");
    ObservableValue<InboxCount> count = entry.map(it -> InboxCount.of(it.live().stream().toList()));
    var tab =
        styled(
            new ToggleButton("", styled(new HBox(icon, name, InboxCount.badge(count)), "gateway")),
            Styles.FLAT,
            Styles.SMALL);
    tab.setOnAction(
        _ -> {
          tab.setSelected(true);
          actions.show().accept(id);
        });
    MenuItem pause =
        menuItem("", () -> actions.setPaused().accept(id, entry.getValue().live().isPresent()));
    tab.setContextMenu(new ContextMenu(pause));
    var tooltip = new Tooltip();
    tab.setTooltip(tooltip);
    entry.subscribe(
        now -> {
          LinkStatusText status =
              now.live()
                  .map(it -> LinkStatusText.of(it.link(), Instant.EPOCH))
                  .orElse(LinkStatusText.PAUSED);
          icon.setIconCode(status.icon());
          status.tone().applyTo(icon);
          name.setText(now.name());
          pause.setText(now.live().isPresent() ? "Pause" : "Resume");
          tooltip.setText(status.state());
          tab.setSelected(now.shown());
          tab.setAccessibleText(now.name());
          tab.setAccessibleHelp(
              (status.state() + " " + InboxCount.of(now.live().stream().toList()).text()).strip());
        });
    return tab;
  }
}
